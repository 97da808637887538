//! Host and guest share a list of garbage-collected structs, whose items are values of the host.
//!
//!     cargo run --example gc

use seaglass::{
    Engine, ExternRef, Instance, Module, Result, RootScope, Rooted, Store, StructRef, format_err,
};

const GUEST: &str = r#"(module
    (type $node (struct (field $item externref) (field $next (ref null $node))))
    (func $push (export "push") (param $list (ref null $node)) (param $item externref) (result (ref $node))
        (struct.new $node (local.get $item) (local.get $list)))
    (func (export "reverse") (param $list (ref null $node)) (result (ref null $node)) (local $done (ref null $node))
        (block $end
            (loop $next
                (br_if $end (ref.is_null (local.get $list)))
                (local.set $done (call $push (local.get $done) (struct.get $node $item (local.get $list))))
                (local.set $list (struct.get $node $next (local.get $list)))
                (br $next)))
        (local.get $done)))"#;

type List = Option<Rooted<StructRef>>;

struct Planet(&'static str);

impl Drop for Planet {
    fn drop(&mut self) {
        println!("{} was collected", self.0);
    }
}

fn main() -> Result<()> {
    let engine = Engine::default();
    let mut store = Store::new(&engine, ());
    let instance = Instance::new(&mut store, &Module::new(&engine, GUEST)?, &[])?;
    let push = instance.get_typed_func::<(List, Rooted<ExternRef>), List>(&mut store, "push")?;
    let reverse = instance.get_typed_func::<List, List>(&mut store, "reverse")?;

    // A `Rooted` keeps its object until its scope ends. Only the reversed list is to outlive this one.
    let kept = {
        let mut scope = RootScope::new(&mut store);
        let mut list = None;
        for name in ["Mercury", "Venus", "Earth"] {
            let item = ExternRef::new(&mut scope, Planet(name))?;
            list = push.call(&mut scope, (list, item))?;
        }
        ExternRef::new(&mut scope, Planet("Pluto"))?;
        let reversed = reverse.call(&mut scope, list)?.ok_or(format_err!("the list is empty"))?;
        reversed.to_owned_rooted(&mut scope)?
    };
    // This frees the first list and Pluto, and moves the rest.
    store.gc();

    let mut names = Vec::new();
    let mut next = Some(kept.to_rooted(&mut store));
    while let Some(node) = next {
        if let Some(item) = node.field(&mut store, 0)?.unwrap_externref() {
            names.extend(
                item.data(&store)?.and_then(|data| data.downcast_ref::<Planet>()).map(|planet| planet.0),
            );
        }
        next =
            node.field(&mut store, 1)?.unwrap_anyref().map(|node| node.unwrap_struct(&store)).transpose()?;
    }
    println!("the list holds {names:?}");
    assert_eq!(names, ["Mercury", "Venus", "Earth"]);
    Ok(())
}
