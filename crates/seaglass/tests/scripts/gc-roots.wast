;; A reference survives, and follows its object, wherever it is held while collections run.

(module $garbage
  (type $bytes (array (mut i8)))
  (global $sink (mut anyref) (ref.null any))
  ;; Allocates enough for several minor collections and a full one.
  (func (export "churn") (local $left i32)
    (local.set $left (i32.const 24))
    (loop $again
      (global.set $sink (array.new_default $bytes (i32.const 100_000)))
      (br_if $again (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))
    (global.set $sink (array.new_default $bytes (i32.const 20_000_000)))
    (global.set $sink (array.new_default $bytes (i32.const 20_000_000)))
    (global.set $sink (ref.null any))))
(register "garbage" $garbage)

(module
  (type $box (struct (field $number i32)))
  (type $cell (struct (field $content (mut (ref null $box)))))
  (type $boxes (array (mut (ref null $box))))
  (type $many (func (param (ref $box) (ref $box) (ref $box) (ref $box) (ref $box) (ref $box) (ref $box)
                           (ref $box) (ref $box) (ref $box)) (result i32)))
  (import "garbage" "churn" (func $churn))
  (tag $carrier (param i64 (ref $box) f64 (ref $box)))
  (table $table 2 (ref null $box))
  (table $exceptions 1 exnref)
  (global $global (mut (ref null $box)) (ref.null $box))
  (global $constant (ref $cell) (struct.new $cell (struct.new $box (i32.const 11))))
  (elem $passive (ref $box) (item (struct.new $box (i32.const 21))) (item (struct.new $box (i32.const 22))))
  (elem declare func $sum)

  (func $box (param i32) (result (ref $box)) (struct.new $box (local.get 0)))
  (func $open (param (ref null $box)) (result i32) (struct.get $box $number (local.get 0)))

  (func (export "local") (result i32) (local $kept (ref $box))
    (local.set $kept (call $box (i32.const 1)))
    (call $churn)
    (call $open (local.get $kept)))

  (func (export "operand") (result i32)
    (call $box (i32.const 2))
    (call $churn)
    (call $open))

  (func (export "identity") (result i32) (local $kept (ref $box))
    (global.set $global (local.tee $kept (call $box (i32.const 0))))
    (call $churn)
    (ref.eq (local.get $kept) (global.get $global)))

  (func $frames (export "frames") (param $depth i32) (result i32) (local $kept (ref $box))
    (local.set $kept (call $box (local.get $depth)))
    (if (result i32) (local.get $depth)
      (then (call $frames (i32.sub (local.get $depth) (i32.const 1))))
      (else (call $churn) (i32.const 0)))
    (i32.add (call $open (local.get $kept))))

  ;; The last arguments do not fit in registers.
  (func $sum (type $many)
    (call $churn)
    (i32.add (i32.add (call $open (local.get 0)) (call $open (local.get 7))) (call $open (local.get 9))))
  (func (export "arguments") (result i32)
    (return_call_ref $many
      (call $box (i32.const 1)) (call $box (i32.const 2)) (call $box (i32.const 4)) (call $box (i32.const 8))
      (call $box (i32.const 16)) (call $box (i32.const 32)) (call $box (i32.const 64))
      (call $box (i32.const 128)) (call $box (i32.const 256)) (call $box (i32.const 512)) (ref.func $sum)))

  (func $throw
    (call $churn)
    (throw $carrier (i64.const -1) (call $box (i32.const 30)) (f64.const 1) (call $box (i32.const 400))))

  (func (export "across a throw") (result i32) (local $kept (ref $box))
    (local.set $kept (call $box (i32.const 3)))
    (block $caught (try_table (catch_all $caught) (call $throw)))
    (call $open (local.get $kept)))

  (func (export "payload") (result i32) (local $sum i32)
    (table.set $exceptions (i32.const 0)
      (block $caught (result exnref) (try_table (catch_all_ref $caught) (call $throw)) (unreachable)))
    (call $churn)
    (block $caught (result i64 (ref $box) f64 (ref $box))
      (try_table (catch $carrier $caught) (throw_ref (table.get $exceptions (i32.const 0))))
      (unreachable))
    (call $churn)
    (local.set $sum (call $open))
    (drop)
    (return (i32.add (call $open) (local.get $sum))))

  (func (export "global") (result i32)
    (global.set $global (call $box (i32.const 4)))
    (call $churn)
    (i32.add (call $open (global.get $global)) (call $open (struct.get $cell $content (global.get $constant)))))

  (func (export "table") (result i32)
    (table.set $table (i32.const 1) (call $box (i32.const 5)))
    (drop (table.grow $table (call $box (i32.const 60)) (i32.const 100)))
    (call $churn)
    (i32.add (call $open (table.get $table (i32.const 1))) (call $open (table.get $table (i32.const 101)))))

  (func (export "segment") (result i32)
    (call $churn)
    (table.init $table $passive (i32.const 0) (i32.const 0) (i32.const 1))
    (call $open (array.get $boxes (array.new_elem $boxes $passive (i32.const 0) (i32.const 2)) (i32.const 1)))
    (i32.add (call $open (table.get $table (i32.const 0)))))

  (func (export "old struct") (result i32)
    (call $churn)
    (struct.set $cell $content (global.get $constant) (call $box (i32.const 6)))
    (call $churn)
    (call $open (struct.get $cell $content (global.get $constant))))

  ;; Each way to write to an old array, on a card of its own.
  (func (export "old array") (param $length i32) (result i32) (local $old (ref $boxes))
    (local.set $old (array.new $boxes (call $box (i32.const 1)) (local.get $length)))
    (call $churn)
    (array.set $boxes (local.get $old) (i32.const 500) (call $box (i32.const 20)))
    (array.fill $boxes (local.get $old) (i32.const 1000) (call $box (i32.const 300)) (i32.const 400))
    (array.copy $boxes $boxes (local.get $old) (i32.const 2000)
      (array.new_fixed $boxes 2 (ref.null $box) (call $box (i32.const 4000))) (i32.const 0) (i32.const 2))
    (call $churn)
    (call $open (array.get $boxes (local.get $old) (i32.sub (local.get $length) (i32.const 1))))
    (i32.add (call $open (array.get $boxes (local.get $old) (i32.const 500))))
    (i32.add (call $open (array.get $boxes (local.get $old) (i32.const 1399))))
    (i32.add (call $open (array.get $boxes (local.get $old) (i32.const 2001))))))

(assert_return (invoke "local") (i32.const 1))
(assert_return (invoke "operand") (i32.const 2))
(assert_return (invoke "identity") (i32.const 1))
(assert_return (invoke "frames" (i32.const 100)) (i32.const 5050))
(assert_return (invoke "arguments") (i32.const 641))
(assert_return (invoke "across a throw") (i32.const 3))
(assert_return (invoke "payload") (i32.const 430))
(assert_return (invoke "global") (i32.const 15))
(assert_return (invoke "table") (i32.const 65))
(assert_return (invoke "segment") (i32.const 43))
(assert_return (invoke "old struct") (i32.const 6))
(assert_return (invoke "old array" (i32.const 3000)) (i32.const 4321))
(assert_return (invoke "old array" (i32.const 140_000)) (i32.const 4321))

;; A module with no objects of its own passes references on, and its frames hold them too.
(module $carrier
  (import "garbage" "churn" (func $churn))
  (memory 1)
  (global $kept (mut externref) (ref.null extern))
  (func (export "swap") (param externref) (result externref)
    (call $churn)
    (global.get $kept)
    (global.set $kept (local.get 0))
    (call $churn)))
(assert_return (invoke "swap" (ref.extern 1)) (ref.null extern))
(assert_return (invoke "swap" (ref.extern 2)) (ref.extern 1))

;; The parts of one constant expression stay alive while the rest allocates.
(module
  (type $bytes (array i8))
  (type $pair (struct (field (ref $bytes)) (field (ref $bytes))))
  (global $pair (ref $pair)
    (struct.new $pair (array.new $bytes (i32.const 7) (i32.const 400_000))
                      (array.new $bytes (i32.const 9) (i32.const 400_000))))
  (func (export "ends") (result i32 i32)
    (array.get_u $bytes (struct.get $pair 0 (global.get $pair)) (i32.const 399_999))
    (array.get_u $bytes (struct.get $pair 1 (global.get $pair)) (i32.const 399_999))))
(assert_return (invoke "ends") (i32.const 7) (i32.const 9))
