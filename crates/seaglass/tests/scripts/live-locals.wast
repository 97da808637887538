;; A local keeps its value along every path to a read, however the path gets there.

(module
  (tag $e)
  (tag $other)
  (func $throw_if (param i32) (if (local.get 0) (then (throw $e))))

  ;; $last is read only after a branch from the inner loop to the outer header.
  (func (export "through an outer header") (param $n i32) (result i32)
    (local $last i32) (local $sum i32)
    (loop $outer
      (local.set $sum (i32.add (local.get $sum) (local.get $last)))
      (loop $inner
        (if (i32.and (local.get $n) (i32.const 1)) (then (local.set $last (local.get $n))))
        (local.set $n (i32.sub (local.get $n) (i32.const 1)))
        (br_if $inner (i32.rem_u (local.get $n) (i32.const 3)))
        (br_if $outer (local.get $n))))
    (local.get $sum))

  ;; $x is overwritten on the normal path, so only the handler reads its merged value.
  (func (export "into a handler") (param $first i32) (param $throws i32) (result i32)
    (local $x i32)
    (block $caught
      (try_table (catch $e $caught)
        (if (local.get $first) (then (local.set $x (i32.const 1))) (else (local.set $x (i32.const 2))))
        (block $never (try_table (catch $other $never) (call $throw_if (local.get $throws))))
        (local.set $x (i32.const 3))))
    (local.get $x))

  (func (export "past a delegate") (param $first i32) (result i32)
    (local $x i32)
    try $outer (result i32)
      try
        try
          (if (local.get $first) (then (local.set $x (i32.const 1))) (else (local.set $x (i32.const 2))))
          (call $throw_if (i32.const 1))
        delegate $outer
      catch_all
        (local.set $x (i32.const 7))
      end
      (i32.const 0)
    catch $other
      (i32.const -1)
    catch $e
      (local.get $x)
    end)

  ;; A clause may name a loop.
  (func (export "retry") (param $n i32) (result i32)
    (local $tries i32)
    (loop $again
      (local.set $tries (i32.add (local.get $tries) (i32.const 1)))
      (try_table (catch_all $again) (call $throw_if (i32.lt_u (local.get $tries) (local.get $n)))))
    (local.get $tries))

  ;; The missing arm of an `if` passes its parameters on, whatever the first arm did to the stack.
  (func (export "missing arm") (param i32) (result i32)
    (i32.const 10)
    (if (param i32) (result i32) (local.get 0) (then (drop) (return (i32.const 20)))))

  ;; Code that a constant makes dead is skipped, with the constructs in it.
  (func (export "skipped") (param i32) (result i32)
    (if (i32.const 0) (then (loop (block (local.set 0 (i32.const 9)) (br 1)))))
    (loop $halve
      (local.set 0 (i32.shr_u (local.get 0) (i32.const 1)))
      (br_if $halve (i32.gt_u (local.get 0) (i32.const 5))))
    (local.get 0)))

(assert_return (invoke "through an outer header" (i32.const 9)) (i32.const 12))
(assert_return (invoke "into a handler" (i32.const 1) (i32.const 1)) (i32.const 1))
(assert_return (invoke "into a handler" (i32.const 0) (i32.const 1)) (i32.const 2))
(assert_return (invoke "into a handler" (i32.const 0) (i32.const 0)) (i32.const 3))
(assert_return (invoke "past a delegate" (i32.const 1)) (i32.const 1))
(assert_return (invoke "past a delegate" (i32.const 0)) (i32.const 2))
(assert_return (invoke "retry" (i32.const 4)) (i32.const 4))
(assert_return (invoke "missing arm" (i32.const 0)) (i32.const 10))
(assert_return (invoke "missing arm" (i32.const 1)) (i32.const 20))
(assert_return (invoke "skipped" (i32.const 40)) (i32.const 5))
