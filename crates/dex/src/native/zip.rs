//! The decompression behind `java.util.zip.Inflater`, and the checksums of its package.

use super::prelude::*;
use super::table::Table;
use crate::link::lock;
use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZError, MZFlush, MZStatus};
use std::sync::Mutex;

/// The most streams that may be part of the way through their data. Each takes some 43 KB outside the heap.
const MAX_STREAMS: usize = 2048;
/// The most bytes that one call gives.
const CHUNK: i32 = 1 << 16;

const GOING: i32 = 0;
const ENDED: i32 = 1;
const MALFORMED: i32 = 2;

type Streams = Table<Mutex<Box<InflateState>>, MAX_STREAMS>;

natives! {
    "Ljava/util/zip/Decompression;" {
        fn open(thread) -> i32 {
            let stream = Mutex::new(InflateState::new_boxed(DataFormat::Raw));
            Ok(thread.machine().extension::<Streams>().insert(stream).map_or(-1, |number| number as i32))
        }

        fn close(thread, number: u32) {
            thread.machine().extension::<Streams>().remove(number);
            Ok(())
        }

        /// `spans` has the offset and the length of the input and of the output; the lengths become what was used.
        fn step(thread, number: u32, input: Ref, output: Ref, spans: Ref) -> i32 {
            let &[from, available, to, room] = thread.range::<i32>(spans, 0, 4)? else { unreachable!() };
            let Some(stream) = thread.machine().extension::<Streams>().get(number) else { return Ok(MALFORMED) };
            let mut bytes = vec![0; room.clamp(0, CHUNK) as usize];
            let result = inflate(&mut lock(&stream), thread.range(input, from, available)?, &mut bytes, MZFlush::None);
            let (read, written) = (result.bytes_consumed as i32, result.bytes_written as i32);
            thread.range_mut(output, to, written)?.copy_from_slice(&bytes[..result.bytes_written]);
            thread.range_mut(spans, 0, 4)?.copy_from_slice(&[from, read, to, written]);
            Ok(match result.status {
                Ok(MZStatus::StreamEnd) => ENDED,
                Ok(_) | Err(MZError::Buf) => GOING,
                Err(_) => MALFORMED,
            })
        }
    }

    "Ljava/util/zip/Adler32;" {
        fn extend(thread, sum: u32, data: Ref, offset: i32, length: i32) -> u32 {
            let mut hasher = adler2::Adler32::from_checksum(sum);
            hasher.write_slice(thread.range(data, offset, length)?);
            Ok(hasher.checksum())
        }
    }

    "Ljava/util/zip/CRC32;" {
        fn extend(thread, sum: u32, data: Ref, offset: i32, length: i32) -> u32 {
            let mut hasher = crc32fast::Hasher::new_with_initial(sum);
            hasher.update(thread.range(data, offset, length)?);
            Ok(hasher.finalize())
        }
    }
}
