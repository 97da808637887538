;; The legacy `try`, `catch`, `catch_all`, `delegate` and `rethrow`, alone and mixed with `try_table`.

(module $thrower
  (tag $number (export "number") (param i32))
  (func (export "throw") (param i32) (throw $number (local.get 0))))
(register "thrower" $thrower)

(module
  (import "thrower" "number" (tag $number (param i32)))
  (import "thrower" "throw" (func $throw_elsewhere (param i32)))
  (tag $twin (param i32))
  (tag $empty)
  (tag $wide (param i64 f32 f64 v128 externref))

  ;; Returns for 0, and otherwise throws $number, $twin or $empty, or traps.
  (func $act (param $how i32)
    (if (i32.eq (local.get $how) (i32.const 1)) (then (call $throw_elsewhere (i32.const 10))))
    (if (i32.eq (local.get $how) (i32.const 2)) (then (throw $twin (i32.const 20))))
    (if (i32.eq (local.get $how) (i32.const 3)) (then (throw $empty)))
    (if (i32.eq (local.get $how) (i32.const 4)) (then unreachable)))

  (func (export "catch") (param i32) (result i32)
    try (result i32)
      (call $act (local.get 0)) (i32.const 0)
    catch $twin
      (i32.add (i32.const 2))
    catch $number
      (i32.add (i32.const 1))
    catch_all
      i32.const -1
    end)

  (func (export "no handler") (param i32) try (call $act (local.get 0)) end)

  (func (export "payload") (param externref) (result i64 f32 f64 v128 externref)
    try (result i64 f32 f64 v128 externref)
      (throw $wide (i64.const -2) (f32.const 0.5) (f64.const -0) (v128.const i64x2 1 2) (local.get 0))
    catch $wide
    end)

  ;; A handler sees each local as it was at the throw, and the operands beneath the `try`.
  (func (export "locals") (param i32 i32) (result i32) (local $step i32)
    i32.const 100
    try
      (local.set $step (i32.const 1)) (call $act (local.get 0))
      (local.set $step (i32.const 2)) (call $act (local.get 1))
      (local.set $step (i32.const 3))
    catch_all
    end
    (i32.add (local.get $step)))

  ;; A handler is outside its own `try`.
  (func (export "throw in handler") (result i32)
    try (result i32)
      try (result i32)
        throw $empty
      catch $empty
        (throw $twin (i32.const 5))
      catch $twin
        drop (i32.const -1)
      end
    catch $twin
    end)

  (func (export "rethrow") (param $outer i32) (result i32)
    try (result i32)
      try (result i32)
        (throw $number (i32.const 1))
      catch_all
        try (result i32)
          (throw $number (i32.const 2))
        catch $number
          (if (local.get $outer) (then (rethrow 2)))
          rethrow 0
        end
      end
    catch $number
    end)

  (func (export "delegate past a handler") (param i32) (result i32)
    try $outer (result i32)
      try (result i32)
        try (call $act (local.get 0)) delegate $outer
        i32.const 0
      catch_all
        i32.const -1
      end
    catch $number
    end)

  ;; The label need not be a `try`: the next one outside it takes over.
  (func (export "delegate to a block") (result i32)
    try (result i32)
      block $block
        try
          try (throw $twin (i32.const 7)) delegate $block
        catch_all
        end
      end
      i32.const 0
    catch $twin
    end)

  ;; A `try` that is already in its handler cannot catch again.
  (func (export "delegate to a handler") (result i32)
    try (result i32)
      try $busy (result i32)
        throw $empty
      catch $empty
        try (throw $twin (i32.const 8)) delegate $busy
        i32.const 0
      catch $twin
        drop (i32.const -1)
      end
    catch $twin
    end)

  (func (export "delegate to the caller")
    try
      try (throw $empty) delegate 1
    catch_all
    end)

  (func (export "tail call") try (return_call $act (i32.const 3)) catch_all end)

  (func (export "loop") (param $n i32) (result i32) (local $sum i32)
    loop $again
      try
        (call $throw_elsewhere (local.get $n))
      catch $number
        (local.set $sum (i32.add (local.get $sum)))
        (br_if $again (local.tee $n (i32.sub (local.get $n) (i32.const 1))))
      end
    end
    local.get $sum)

  (func (export "mixed") (result i32)
    try (result i32)
      block $caught (result exnref)
        try_table (catch_all_ref $caught)
          try (call $act (i32.const 2)) catch_all rethrow 0 end
        end
        unreachable
      end
      throw_ref
    catch $twin
    end))

(assert_return (invoke "catch" (i32.const 0)) (i32.const 0))
(assert_return (invoke "catch" (i32.const 1)) (i32.const 11))
(assert_return (invoke "catch" (i32.const 2)) (i32.const 22))
(assert_return (invoke "catch" (i32.const 3)) (i32.const -1))
(assert_trap (invoke "catch" (i32.const 4)) "unreachable")
(assert_return (invoke "no handler" (i32.const 0)))
(assert_exception (invoke "no handler" (i32.const 1)))
(assert_return (invoke "payload" (ref.extern 3))
  (i64.const -2) (f32.const 0.5) (f64.const -0) (v128.const i64x2 1 2) (ref.extern 3))
(assert_return (invoke "locals" (i32.const 1) (i32.const 0)) (i32.const 101))
(assert_return (invoke "locals" (i32.const 0) (i32.const 2)) (i32.const 102))
(assert_return (invoke "locals" (i32.const 0) (i32.const 0)) (i32.const 103))
(assert_return (invoke "throw in handler") (i32.const 5))
(assert_return (invoke "rethrow" (i32.const 0)) (i32.const 2))
(assert_return (invoke "rethrow" (i32.const 1)) (i32.const 1))
(assert_return (invoke "delegate past a handler" (i32.const 0)) (i32.const 0))
(assert_return (invoke "delegate past a handler" (i32.const 1)) (i32.const 10))
(assert_exception (invoke "delegate past a handler" (i32.const 2)))
(assert_return (invoke "delegate to a block") (i32.const 7))
(assert_return (invoke "delegate to a handler") (i32.const 8))
(assert_exception (invoke "delegate to the caller"))
(assert_exception (invoke "tail call"))
(assert_return (invoke "loop" (i32.const 100)) (i32.const 5050))
(assert_return (invoke "mixed") (i32.const 20))

(assert_invalid (module (func try rethrow 0 catch_all end)) "invalid rethrow label")
(assert_invalid (module (func try delegate 1)) "unknown label")
