//! Block ciphers, the compression functions of digests, and random bytes.
//!
//! None keeps state: keys and chaining values live in Java arrays, where the collector and the heap's limit see them.

use super::prelude::*;
use aes::cipher::generic_array::GenericArray;
use aes::cipher::inout::InOutBuf;
use aes::cipher::{BlockDecrypt, BlockEncrypt, InvalidLength, KeyInit};
use rustix::rand::{GetRandomFlags, getrandom};
use std::slice;

// An operation is one of these ciphers, and at most one of the flags.
const AES: u32 = 0;
const DES: u32 = 1;
const TRIPLE_DES: u32 = 2;
const DECRYPT: u32 = 4;
/// Encrypts each block but the first, after combining it with the one before.
const CHAIN: u32 = 8;

const PROVIDER_FAILED: &str = "Ljava/security/ProviderException;";

natives! {
    "Lseaglass/Crypto;" {
        fn transform(thread, operation: u32, key: Ref, data: Ref, offset: i32, length: i32) {
            let key = smallvec::SmallVec::<[u8; 64]>::from_slice(thread.elements(key)?);
            let transform = match (operation & !(DECRYPT | CHAIN), key.len()) {
                (AES, 16) => transform::<aes::Aes128>,
                (AES, 24) => transform::<aes::Aes192>,
                (AES, _) => transform::<aes::Aes256>,
                (DES, _) => transform::<des::Des>,
                (TRIPLE_DES, _) => transform::<des::TdesEde3>,
                _ => transform::<blowfish::Blowfish>,
            };
            let result = transform(operation, &key, thread.range_mut(data, offset, length)?);
            result.map_err(|_| thread.throw(PROVIDER_FAILED, "the key has the wrong length"))
        }

        fn sha1(thread, state: Ref, data: Ref, offset: i32, length: i32) {
            compress(thread, state, (data, offset, length), |state, block: &[u8; 64]| {
                sha1::compress(state, slice::from_ref(block.into()))
            })
        }

        fn sha256(thread, state: Ref, data: Ref, offset: i32, length: i32) {
            compress(thread, state, (data, offset, length), |state, block: &[u8; 64]| {
                sha2::compress256(state, slice::from_ref(block.into()))
            })
        }

        fn sha512(thread, state: Ref, data: Ref, offset: i32, length: i32) {
            compress(thread, state, (data, offset, length), |state, block: &[u8; 128]| {
                sha2::compress512(state, slice::from_ref(GenericArray::from_slice(block)))
            })
        }

        fn md5(thread, state: Ref, data: Ref, offset: i32, length: i32) {
            compress(thread, state, (data, offset, length), |state, block| {
                md5::block_api::compress(state, slice::from_ref(block))
            })
        }

        /// Absorbs one block, whose length is the sponge's rate.
        fn keccak(thread, state: Ref, data: Ref, offset: i32, length: i32) {
            let mut lanes: [u64; 25] = bytemuck::pod_read_unaligned(thread.range(state, 0, 200)?);
            let block = thread.range::<u8>(data, offset, length)?.as_chunks().0;
            lanes.iter_mut().zip(block).for_each(|(lane, bytes)| *lane ^= u64::from_le_bytes(*bytes));
            keccak::Keccak::new().with_f1600(|permute| permute(&mut lanes));
            thread.range_mut::<u8>(state, 0, 200)?.copy_from_slice(bytemuck::cast_slice(&lanes));
            Ok(())
        }

        fn random(thread, bytes: Ref) {
            let result = fill_randomly(thread.elements_mut(bytes)?);
            result.map_err(|error| thread.throw(PROVIDER_FAILED, &format!("no random bytes: {error}")))
        }
    }
}

fn transform<C>(operation: u32, key: &[u8], data: &mut [u8]) -> Result<(), InvalidLength>
where
    C: KeyInit + BlockEncrypt + BlockDecrypt,
{
    let cipher = C::new_from_slice(key)?;
    let blocks = InOutBuf::from(data).into_chunks().0.into_out();
    if operation & DECRYPT != 0 {
        cipher.decrypt_blocks(blocks);
    } else if operation & CHAIN == 0 {
        cipher.encrypt_blocks(blocks);
    } else {
        for index in 1..blocks.len() {
            let (done, rest) = blocks.split_at_mut(index);
            rest[0].iter_mut().zip(&done[index - 1]).for_each(|(byte, previous)| *byte ^= previous);
            cipher.encrypt_block(&mut rest[0]);
        }
    }
    Ok(())
}

/// Feeds whole blocks to a digest whose state is in a `byte[]`, as little-endian words.
fn compress<Word: bytemuck::Pod, const WORDS: usize, const BLOCK: usize>(
    thread: &mut Thread,
    state: Ref,
    (data, offset, length): (Ref, i32, i32),
    function: impl Fn(&mut [Word; WORDS], &[u8; BLOCK]),
) -> Outcome<()> {
    let mut words = [Word::zeroed(); WORDS];
    let size = size_of_val(&words) as i32;
    bytemuck::cast_slice_mut(&mut words).copy_from_slice(thread.range::<u8>(state, 0, size)?);
    let (blocks, _) = thread.range::<u8>(data, offset, length)?.as_chunks();
    blocks.iter().for_each(|block| function(&mut words, block));
    thread.range_mut::<u8>(state, 0, size)?.copy_from_slice(bytemuck::cast_slice(&words));
    Ok(())
}

fn fill_randomly(bytes: &mut [u8]) -> rustix::io::Result<()> {
    // The kernel fills a request of this size in full.
    bytes.chunks_mut(256).try_for_each(|chunk| getrandom(chunk, GetRandomFlags::empty()).map(drop))
}
