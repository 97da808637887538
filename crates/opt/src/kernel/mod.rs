//! From the graph of one work-item to a function that runs whole work-groups.
//!
//! | Step | Does |
//! |---|---|
//! | [`flatten()`] | inlines calls, and turns private memory into values |
//! | `resolve` | replaces segments by the arena, and queries by parameters and loads |
//! | `narrow` | computes in 32 bits what only addresses need |
//! | `split` | cuts the graph at its barriers into regions, and keeps what lives across them |
//! | `vector` | makes a region run a chunk of work-items at once, one in each lane |
//! | `driver` | wraps loops over work-items and work-groups around the regions |

mod driver;
mod flatten;
mod launch;
mod narrow;
mod promote;
mod resolve;
mod scalar;
mod shape;
mod split;
mod vector;
mod width;

pub use flatten::flatten;
pub use launch::{Launch, MOST_GROUP_EXTENT};

use crate::copy::Rewrite;
use crate::function::{Function, Scratch};
use resolve::Segments;
use scalar::Scalars;
use seaglass_ir::analysis::Flow;
use seaglass_ir::{Block, FunctionId, Graph, Value};
use std::fmt;
use width::Chunk;

/// The vector registers that work-items are spread over.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Vectors {
    /// One work-item runs at a time.
    None,
    /// 128 bits, which every target has.
    Narrow,
    /// 256 bits, which need AVX2.
    Wide,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Options {
    pub vectors: Vectors,
    /// The target rounds `VFMulAddRelaxed` once. If not, `FMulAdd` calls the runtime.
    pub has_fused_multiply_add: bool,
    /// With a size, the code is faster, and is only for whole work-groups of that size.
    pub group_size: Option<[u32; 3]>,
    /// The size of one work-item's private segment.
    pub private_bytes: u32,
}

/// Why a kernel cannot be compiled.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Error {
    /// A function has an operation, named here, that a work-item may not have.
    Operation(FunctionId, &'static str),
    /// A function waits for other work-items, and is not inlined.
    BarrierInCall(FunctionId),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Operation(FunctionId(id), name) => {
                write!(f, "function {id} has the operation `{name}`, which is not supported in a kernel")
            }
            Self::BarrierInCall(FunctionId(id)) => write!(
                f,
                "function {id} has a barrier, which is not supported where calls recurse or are too many to inline"
            ),
        }
    }
}

impl std::error::Error for Error {}

/// A kernel for a processor.
#[derive(Clone, Debug)]
pub struct Lowered {
    /// The function of the work-groups, and then what it may call, numbered as [`flatten()`] has them.
    pub graphs: Vec<Graph>,
    chunk: Chunk,
    layout: split::Layout,
}

impl Lowered {
    /// How many work-items run at once.
    pub fn lanes(&self) -> u32 {
        self.chunk.lanes()
    }

    /// The size of [`Launch::scratch`] for work-groups of this size.
    pub fn scratch_bytes(&self, mut group_size: [u32; 3]) -> usize {
        group_size[self.chunk.dimension] = group_size[self.chunk.dimension].div_ceil(self.lanes());
        let chunks: usize = group_size.iter().map(|&extent| extent as usize).product();
        self.layout.shared_bytes as usize + chunks * self.layout.chunk_bytes as usize
    }
}

/// Makes the function that runs work-groups of `kernel`, which is an index into `functions`.
pub fn lower(functions: &[Graph], kernel: FunctionId, options: &Options) -> Result<Lowered, Error> {
    let mut graphs = flatten(functions, kernel)?;
    let scratch = &mut Scratch::default();
    let segments = Segments::of(&graphs);
    for graph in &mut graphs {
        resolve::resolve(graph, options, segments, scratch);
        narrow::narrow(graph);
        rewrite(graph, scratch, &mut ());
    }
    let mut scalars = Scalars { segments, has_fused_multiply_add: options.has_fused_multiply_add };

    let mut chunk = Chunk::choose(&graphs, options);
    let mut regions = split::split(&graphs[0], chunk, options, scratch);
    let vectorize = |region| vector::vectorize(region, chunk, scalars);
    match regions.regions.iter().map(vectorize).collect::<Option<Vec<Graph>>>() {
        Some(vectorized) => {
            regions.regions.iter_mut().zip(vectorized).for_each(|(region, graph)| region.graph = graph);
        }
        None => {
            if chunk.lanes() > 1 {
                chunk = Chunk::ONE_LANE;
                regions = split::split(&graphs[0], chunk, options, scratch);
            }
            for region in &mut regions.regions {
                rewrite(&mut region.graph, scratch, &mut scalars);
            }
        }
    }
    graphs[0] = driver::drive(&graphs[0], &regions, chunk, options);
    for graph in &mut graphs {
        rewrite(graph, scratch, &mut ());
    }
    for graph in &mut graphs[1..] {
        rewrite(graph, scratch, &mut scalars);
    }
    Ok(Lowered { graphs, chunk, layout: regions.layout })
}

/// Replaces a graph by its copy, and says whether the builder stayed within its budget.
fn rewrite(graph: &mut Graph, scratch: &mut Scratch, rewrite: &mut impl Rewrite) -> bool {
    let is_done = Function::new(graph, &mut (), scratch).copy(rewrite);
    debug_assert_eq!(seaglass_ir::verify(graph).map_err(|error| format!("{error}\n{graph}")), Ok(()));
    is_done
}

fn flow_of(graph: &Graph) -> Flow {
    let mut flow = Flow::default();
    flow.compute(graph);
    flow
}

/// The nodes of some blocks, in order.
fn nodes_of<'a>(graph: &'a Graph, blocks: &'a [Block]) -> impl Iterator<Item = Value> + 'a {
    blocks.iter().flat_map(|&block| graph[block].nodes.iter().copied())
}
