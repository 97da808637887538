;; Moving to hot code in the middle of a call. When tiering is forced, that happens at the first loop that allows
;; it. A loop of type $crowded has too many operands to, which makes the loop inside it the first.

(module
  (type $crowded (func (param
    i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32
    i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32
    i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32
    i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32
    i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32)))
  (func $crowd (result
    i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32
    i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32
    i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32
    i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32
    i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32)
    i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0
    i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0
    i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0
    i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0
    i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0
    i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0
    i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0 i32.const 0
    i32.const 0 i32.const 0)
  (func $disperse (type $crowded))

  (type $box (struct (field i32)))
  (tag $e (param i32))
  (func $throw_if (param i32 i32) (if (local.get 0) (then (throw $e (local.get 1)))))

  ;; Operands of every kind wait under the loop, and the loop has one of its own.
  (func (export "operands") (param $n i32) (result i32 f64 i64)
    (struct.new $box (local.get $n))
    (block (param (ref $box)) (result i32)
      (i32.const 0)
      (loop $next (param i32) (result i32)
        (i32.add (struct.get $box 0 (struct.new $box (local.get $n))))
        (br_if $next (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
      (local.set $n)
      (struct.get $box 0))
    (f64.const 1.5)
    (i64.extend_i32_u (local.get $n)))

  ;; The inner loop has no use for $box, so the resuming path has none to load from.
  (global $three (export "three") (mut (ref $box)) (struct.new $box (i32.const 3)))
  (func (export "dead reference") (param $n i32) (result i32)
    (local $box (ref $box)) (local $sum i32)
    (call $crowd)
    (loop $outer (type $crowded)
      (local.set $box (global.get $three))
      (loop $middle (type $crowded)
        (call $disperse)
        (local.set $sum (i32.add (local.get $sum) (i32.mul (struct.get $box 0 (local.get $box)) (i32.const 7))))
        (call $crowd)
        (br_if $middle (i32.lt_u (local.get $sum) (i32.const 2100)))
        (call $disperse)
        (loop $inner (br_if $inner (local.tee $n (i32.sub (local.get $n) (i32.const 1))))))
      (call $crowd)
      (br_if $outer (local.get $n))
      (call $disperse))
    (local.get $sum))

  ;; The outer loop comes round again. Its operand is made where the resuming path does not go, and is used
  ;; after a block that only some iterations leave by way of the inner loop.
  (func (export "nested") (param $rounds i32) (result i32)
    (local $i i32) (local $sum i32)
    (call $crowd)
    (loop $outer (type $crowded)
      (call $disperse)
      (i32.mul (local.get $rounds) (i32.const 1000))
      (block $skip
        (br_if $skip (i32.eq (local.get $rounds) (i32.const 2)))
        (local.set $i (local.get $rounds))
        (loop $inner
          (local.set $sum (i32.add (local.get $sum) (local.get $i)))
          (br_if $inner (local.tee $i (i32.sub (local.get $i) (i32.const 1))))))
      (local.set $sum (i32.add (local.get $sum)))
      (call $crowd)
      (br_if $outer (local.tee $rounds (i32.sub (local.get $rounds) (i32.const 1))))
      (call $disperse))
    (local.get $sum))

  ;; The loop is in one arm of an `if` with a parameter, and later rounds take the other.
  (func (export "arms") (param $rounds i32) (result i32)
    (local $i i32) (local $sum i32)
    (call $crowd)
    (loop $outer (type $crowded)
      (call $disperse)
      (i32.add (local.get $sum) (i32.const 1))
      (if (param i32) (result i32) (i32.and (local.get $rounds) (i32.const 1))
        (then
          (local.set $i (i32.const 3))
          (loop $inner (param i32) (result i32)
            (i32.add (i32.const 10))
            (br_if $inner (local.tee $i (i32.sub (local.get $i) (i32.const 1))))))
        (else (i32.mul (i32.const 2))))
      (local.set $sum)
      (call $crowd)
      (br_if $outer (local.tee $rounds (i32.sub (local.get $rounds) (i32.const 1))))
      (call $disperse))
    (local.get $sum))

  ;; The handlers around the loop still apply after the move.
  (func (export "handler") (param $limit i32) (result i32)
    (local $i i32)
    (i32.mul (local.get $limit) (i32.const 100))
    (block $caught (result i32)
      (try_table (catch $e $caught)
        (loop $next
          (local.set $i (i32.add (local.get $i) (i32.const 1)))
          (call $throw_if (i32.eq (local.get $i) (local.get $limit)) (local.get $i))
          (br $next)))
      (unreachable))
    (i32.add)))

(assert_return (invoke "operands" (i32.const 100)) (i32.const 100) (f64.const 1.5) (i64.const 5050))
(assert_return (invoke "nested" (i32.const 4)) (i32.const 10017))
(assert_return (invoke "arms" (i32.const 3)) (i32.const 95))
(assert_return (invoke "handler" (i32.const 7)) (i32.const 707))
(assert_return (invoke "dead reference" (i32.const 5)) (i32.const 2100))
