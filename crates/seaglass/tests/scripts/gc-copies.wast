;; Copies between arrays, and in both directions within one, at every length round those that hot code inlines.

(module
  (type $bytes (array (mut i8)))
  (func $counting (result (ref $bytes)) (local $array (ref $bytes)) (local $index i32)
    (local.set $array (array.new_default $bytes (i32.const 200)))
    (loop $again
      (array.set $bytes (local.get $array) (local.get $index) (local.get $index))
      (br_if $again (i32.ne (local.tee $index (i32.add (local.get $index) (i32.const 1))) (i32.const 200))))
    (local.get $array))
  ;; Gives how many elements are right after every copy of up to 140 elements.
  (func (export "copy") (param $same i32) (param $to i32) (param $from i32) (result i32)
    (local $target (ref $bytes)) (local $count i32) (local $index i32) (local $right i32)
    (loop $counts
      (array.copy $bytes $bytes (local.tee $target (call $counting)) (local.get $to)
        (select (result (ref $bytes)) (local.get $target) (call $counting) (local.get $same))
        (local.get $from) (local.get $count))
      (local.set $index (i32.const 0))
      (loop $elements
        (i32.eq (array.get_u $bytes (local.get $target) (local.get $index))
          (select (i32.add (i32.sub (local.get $index) (local.get $to)) (local.get $from)) (local.get $index)
            (i32.lt_u (i32.sub (local.get $index) (local.get $to)) (local.get $count))))
        (local.set $right (i32.add (local.get $right)))
        (br_if $elements (i32.ne (local.tee $index (i32.add (local.get $index) (i32.const 1))) (i32.const 200))))
      (br_if $counts (i32.ne (local.tee $count (i32.add (local.get $count) (i32.const 1))) (i32.const 140))))
    (local.get $right)))
(assert_return (invoke "copy" (i32.const 0) (i32.const 9) (i32.const 2)) (i32.const 28000))
(assert_return (invoke "copy" (i32.const 0) (i32.const 2) (i32.const 9)) (i32.const 28000))
(assert_return (invoke "copy" (i32.const 1) (i32.const 3) (i32.const 2)) (i32.const 28000))
(assert_return (invoke "copy" (i32.const 1) (i32.const 2) (i32.const 3)) (i32.const 28000))
(assert_trap (invoke "copy" (i32.const 0) (i32.const 197) (i32.const 0)) "out of bounds array access")
(assert_trap (invoke "copy" (i32.const 0) (i32.const 0) (i32.const 197)) "out of bounds array access")

(module
  (type $longs (array (mut i64)))
  (func $counting (result (ref $longs)) (local $array (ref $longs)) (local $index i32)
    (local.set $array (array.new_default $longs (i32.const 200)))
    (loop $again
      (array.set $longs (local.get $array) (local.get $index) (i64.extend_i32_u (local.get $index)))
      (br_if $again (i32.ne (local.tee $index (i32.add (local.get $index) (i32.const 1))) (i32.const 200))))
    (local.get $array))
  ;; Gives how many elements are right after every copy of up to 140 elements.
  (func (export "copy") (param $same i32) (param $to i32) (param $from i32) (result i32)
    (local $target (ref $longs)) (local $count i32) (local $index i32) (local $right i32)
    (loop $counts
      (array.copy $longs $longs (local.tee $target (call $counting)) (local.get $to)
        (select (result (ref $longs)) (local.get $target) (call $counting) (local.get $same))
        (local.get $from) (local.get $count))
      (local.set $index (i32.const 0))
      (loop $elements
        (i32.eq (i32.wrap_i64 (array.get $longs (local.get $target) (local.get $index)))
          (select (i32.add (i32.sub (local.get $index) (local.get $to)) (local.get $from)) (local.get $index)
            (i32.lt_u (i32.sub (local.get $index) (local.get $to)) (local.get $count))))
        (local.set $right (i32.add (local.get $right)))
        (br_if $elements (i32.ne (local.tee $index (i32.add (local.get $index) (i32.const 1))) (i32.const 200))))
      (br_if $counts (i32.ne (local.tee $count (i32.add (local.get $count) (i32.const 1))) (i32.const 140))))
    (local.get $right)))
(assert_return (invoke "copy" (i32.const 0) (i32.const 9) (i32.const 2)) (i32.const 28000))
(assert_return (invoke "copy" (i32.const 0) (i32.const 2) (i32.const 9)) (i32.const 28000))
(assert_return (invoke "copy" (i32.const 1) (i32.const 3) (i32.const 2)) (i32.const 28000))
(assert_return (invoke "copy" (i32.const 1) (i32.const 2) (i32.const 3)) (i32.const 28000))
(assert_trap (invoke "copy" (i32.const 0) (i32.const 197) (i32.const 0)) "out of bounds array access")
(assert_trap (invoke "copy" (i32.const 0) (i32.const 0) (i32.const 197)) "out of bounds array access")

(module
  (type $references (array (mut i31ref)))
  (func $counting (result (ref $references)) (local $array (ref $references)) (local $index i32)
    (local.set $array (array.new_default $references (i32.const 200)))
    (loop $again
      (array.set $references (local.get $array) (local.get $index) (ref.i31 (local.get $index)))
      (br_if $again (i32.ne (local.tee $index (i32.add (local.get $index) (i32.const 1))) (i32.const 200))))
    (local.get $array))
  ;; Gives how many elements are right after every copy of up to 140 elements.
  (func (export "copy") (param $same i32) (param $to i32) (param $from i32) (result i32)
    (local $target (ref $references)) (local $count i32) (local $index i32) (local $right i32)
    (loop $counts
      (array.copy $references $references (local.tee $target (call $counting)) (local.get $to)
        (select (result (ref $references)) (local.get $target) (call $counting) (local.get $same))
        (local.get $from) (local.get $count))
      (local.set $index (i32.const 0))
      (loop $elements
        (i32.eq (i31.get_u (array.get $references (local.get $target) (local.get $index)))
          (select (i32.add (i32.sub (local.get $index) (local.get $to)) (local.get $from)) (local.get $index)
            (i32.lt_u (i32.sub (local.get $index) (local.get $to)) (local.get $count))))
        (local.set $right (i32.add (local.get $right)))
        (br_if $elements (i32.ne (local.tee $index (i32.add (local.get $index) (i32.const 1))) (i32.const 200))))
      (br_if $counts (i32.ne (local.tee $count (i32.add (local.get $count) (i32.const 1))) (i32.const 140))))
    (local.get $right)))
(assert_return (invoke "copy" (i32.const 0) (i32.const 9) (i32.const 2)) (i32.const 28000))
(assert_return (invoke "copy" (i32.const 0) (i32.const 2) (i32.const 9)) (i32.const 28000))
(assert_return (invoke "copy" (i32.const 1) (i32.const 3) (i32.const 2)) (i32.const 28000))
(assert_return (invoke "copy" (i32.const 1) (i32.const 2) (i32.const 3)) (i32.const 28000))
(assert_trap (invoke "copy" (i32.const 0) (i32.const 197) (i32.const 0)) "out of bounds array access")
(assert_trap (invoke "copy" (i32.const 0) (i32.const 0) (i32.const 197)) "out of bounds array access")
