;; A cast of an object narrows the types of its fields. A load that relies on that stays below the cast, even
;; when the field was already read above it. Hoisted, each of these would read through a small integer.

(module
  (type $box (struct (field i32)))
  (type $holder (sub (struct (field (ref eq)))))
  (type $box_holder (sub $holder (struct (field (ref $box)))))
  (type $list (sub (array (ref eq))))
  (type $box_list (sub $list (array (ref $box))))
  (global $holder (export "holder") (mut (ref $holder)) (struct.new $holder (ref.i31 (i32.const 1))))
  (global $list (export "list") (mut (ref $list)) (array.new_fixed $list 1 (ref.i31 (i32.const 1))))

  (func (export "use boxes")
    (global.set $holder (struct.new $box_holder (struct.new $box (i32.const 2))))
    (global.set $list (array.new_fixed $box_list 1 (struct.new $box (i32.const 3)))))

  (func (export "field") (param $n i32) (result i32) (local $holder (ref $holder)) (local $sum i32)
    (local.set $sum (ref.test (ref i31) (struct.get $holder 0 (local.tee $holder (global.get $holder)))))
    (loop
      (drop (block $skip (result anyref)
        (local.set $sum (i32.add (local.get $sum) (struct.get $box 0 (struct.get $box_holder 0
          (br_on_cast_fail $skip (ref $holder) (ref $box_holder) (local.get $holder))))))
        (ref.null any)))
      (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
    (local.get $sum))

  (func (export "element") (param $n i32) (result i32) (local $list (ref $list)) (local $sum i32)
    (local.set $sum (ref.test (ref i31) (array.get $list (local.tee $list (global.get $list)) (i32.const 0))))
    (loop
      (drop (block $skip (result anyref)
        (local.set $sum (i32.add (local.get $sum) (struct.get $box 0 (array.get $box_list
          (br_on_cast_fail $skip (ref $list) (ref $box_list) (local.get $list)) (i32.const 0)))))
        (ref.null any)))
      (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
    (local.get $sum)))

(assert_return (invoke "field" (i32.const 100)) (i32.const 1))
(assert_return (invoke "element" (i32.const 100)) (i32.const 1))
(invoke "use boxes")
(assert_return (invoke "field" (i32.const 100)) (i32.const 200))
(assert_return (invoke "element" (i32.const 100)) (i32.const 300))
