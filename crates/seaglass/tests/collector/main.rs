//! Tests of the collector and of the passes that know about objects, through the public library.

mod host;
mod object_graphs;
