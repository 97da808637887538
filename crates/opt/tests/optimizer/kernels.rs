//! The passes for kernels. The runtime's differential test runs what they make.

use seaglass_ir::testing::filetest;
use seaglass_ir::{FunctionId, Graph};
use seaglass_opt::kernel::{self, Options, Vectors};

/// A case is lowered for the `vectors` and the `group` size that it names, or without vectors only flattened.
#[test]
fn kernels_give_the_expected_graphs() {
    filetest::run(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/optimizer/kernels"), |case| {
        let (functions, first) = (case.graphs()?, FunctionId(0));
        let size = case.directive("group").and_then(|size| size.parse().ok());
        let lower = |vectors| -> Result<Vec<Graph>, kernel::Error> {
            let group_size = size.map(|size| [size, 1, 1]);
            let options = Options { vectors, has_fused_multiply_add: true, group_size, private_bytes: 256 };
            Ok(kernel::lower(&functions, first, &options)?.graphs)
        };
        let graphs = match case.directive("vectors") {
            None => kernel::flatten(&functions, first),
            Some("none") => lower(Vectors::None),
            Some("narrow") => lower(Vectors::Narrow),
            Some("wide") => lower(Vectors::Wide),
            Some(other) => return Err(format!("there are no vectors `{other}`")),
        };
        graphs.map_or_else(|error| Ok(error.to_string()), |graphs| filetest::output(&graphs[0]))
    });
}
