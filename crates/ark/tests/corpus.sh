#!/bin/bash
# Runs every build of every feature program in a folder, and compares what it prints with NAME.expected.
#
#     corpus.sh FOLDER COMMAND [FLAGS...]
#
# The command gets `--entry NAME FILE` after its flags. BUILDS picks builds by a pattern such as `v13*`.
set -u
folder=$1
shift
count=0
failures=0
for file in "$folder"/*.abc; do
  name=$(basename "$file")
  [[ ${name#*.} == ${BUILDS:-*}.abc ]] || continue
  name=${name%%.*}
  entry=(--entry "$name")
  grep -qaF "L$name;" "$file" || entry=()
  output=$(timeout 120 "$@" "${entry[@]}" "$file" 2>&1)
  status=$?
  if [ "$name" = uncaught ]; then
    [ $status != 0 ] && [[ $output == "$(<"$folder/$name.expected")"*TypeError* ]]
  else
    [ $status = 0 ] && [ "$output" = "$(<"$folder/$name.expected")" ]
  fi || {
    failures=$((failures + 1))
    echo "FAILED $file (status $status)"
    diff "$folder/$name.expected" - <<<"$output" | head -n 6 | cut -c 1-200
  }
  count=$((count + 1))
done
echo "$((count - failures)) of $count builds print what they should"
[ $failures = 0 ]
