;; Four threads each add 100,000 to one counter: seaglass run --invoke count examples/threads.wat
(module
  (import "wasi" "thread-spawn" (func $spawn (param i32) (result i32)))
  (import "env" "memory" (memory 1 1 shared))
  (export "memory" (memory 0))
  (global $counter i32 (i32.const 0))
  (global $finished i32 (i32.const 4))

  (func (export "wasi_thread_start") (param $id i32) (param $steps i32)
    (loop $again
      (drop (i32.atomic.rmw.add (global.get $counter) (i32.const 1)))
      (br_if $again (local.tee $steps (i32.sub (local.get $steps) (i32.const 1)))))
    (drop (i32.atomic.rmw.add (global.get $finished) (i32.const 1)))
    (drop (memory.atomic.notify (global.get $finished) (i32.const 1))))

  (func (export "count") (result i32)
    (local $started i32) (local $seen i32)
    (loop $start
      (if (i32.lt_s (call $spawn (i32.const 100_000)) (i32.const 0)) (then unreachable))
      (br_if $start (i32.lt_u (local.tee $started (i32.add (local.get $started) (i32.const 1))) (i32.const 4))))
    (loop $wait
      (local.set $seen (i32.atomic.load (global.get $finished)))
      (if (i32.lt_u (local.get $seen) (local.get $started))
        (then
          (drop (memory.atomic.wait32 (global.get $finished) (local.get $seen) (i64.const -1)))
          (br $wait))))
    (i32.atomic.load (global.get $counter))))
