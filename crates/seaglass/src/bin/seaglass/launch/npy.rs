//! NumPy's arrays and their files. In a device, an array is always in C order and little-endian.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, TypeStr, WriteOptions, WriterBuilder};
use seaglass::hsail::{Buffer, Device};

const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy's own limit.
const MOST_HEADER_BYTES: usize = 10_000;
/// The parser of headers recurses, and takes twice as long for each level.
const MOST_NESTING: i32 = 8;

const TYPES: [(&str, &str); 14] = [
    ("bool", "|b1"),
    ("int8", "|i1"),
    ("int16", "<i2"),
    ("int32", "<i4"),
    ("int64", "<i8"),
    ("uint8", "|u1"),
    ("uint16", "<u2"),
    ("uint32", "<u4"),
    ("uint64", "<u8"),
    ("float16", "<f2"),
    ("float32", "<f4"),
    ("float64", "<f8"),
    ("complex64", "<c8"),
    ("complex128", "<c16"),
];

pub struct Array {
    dtype: DType,
    shape: Vec<u64>,
    pub buffer: Buffer<u8>,
}

/// The type that NumPy knows by this name.
pub fn named(name: &str) -> Result<DType> {
    let code = TYPES.iter().find(|(other, _)| *other == name).map(|(_, code)| code);
    let code = code.with_context(|| {
        format!("`{name}` is none of the types {}", TYPES.map(|(name, _)| name).join(", "))
    })?;
    Ok(DType::Plain(code.parse()?))
}

/// The name of a type of numbers, in either byte order.
fn name_of(ty: &TypeStr) -> Option<&'static str> {
    let code = ty.to_string();
    TYPES.iter().find(|(_, other)| other[1..] == code[1..]).map(|&(name, _)| name)
}

/// The size of what a byte order applies to.
fn scalar_bytes(ty: &TypeStr) -> usize {
    ty.size_field() as usize / if ty.type_char() == TypeChar::Complex { 2 } else { 1 }
}

impl Array {
    pub fn zeros(device: &mut Device, dtype: DType, shape: Vec<u64>) -> Result<Self> {
        let times = |bytes: usize, &extent: &u64| bytes.checked_mul(extent.try_into().ok()?);
        let bytes = dtype.num_bytes().and_then(|bytes| shape.iter().try_fold(bytes, times));
        Ok(Self { buffer: device.buffer(bytes.context("the array is too large")?)?, dtype, shape })
    }

    pub fn read(device: &mut Device, path: &Path) -> Result<Self> {
        let mut file = File::open(path)?;
        let header = read_header(&mut file)?;
        let (dtype, swapped) = match header.dtype() {
            DType::Plain(ty) if ty.endianness() == Endianness::Big => match name_of(&ty) {
                Some(name) => (named(name)?, scalar_bytes(&ty)),
                None => (DType::Plain(ty), 1),
            },
            dtype => (dtype, 1),
        };
        check_type(&dtype)?;
        let array = Self::zeros(device, dtype, header.shape().into())?;
        let data = device.data_mut(&array.buffer)?;
        let bytes = data.len();
        fill(&mut file, data).with_context(|| format!("its header promises {bytes} bytes of data"))?;
        if swapped > 1 {
            data.chunks_exact_mut(swapped).for_each(<[u8]>::reverse);
        }
        if header.order() == Order::Fortran && bytes > 0 {
            transpose(data, &array.shape);
        }
        Ok(array)
    }

    /// Writes a file that appears whole or not at all.
    pub fn save(&self, device: &Device, path: &Path) -> Result<()> {
        let options = WriteOptions::new_header_only().dtype(self.dtype.clone()).shape(&self.shape);
        let header = options.writer(Vec::new()).write_header_only()?;
        Ok(seaglass_runtime::replace_file(path, &[&header, device.data(&self.buffer)?], 0o666)?)
    }

    /// The class and the size of its numbers, unless it holds structures.
    pub fn element(&self) -> Option<(TypeChar, usize)> {
        let DType::Plain(ty) = &self.dtype else { return None };
        name_of(ty).map(|_| (ty.type_char(), scalar_bytes(ty)))
    }

    pub fn type_name(&self) -> &'static str {
        if let DType::Plain(ty) = &self.dtype { name_of(ty) } else { None }.unwrap_or("structured")
    }
}

fn fill(file: &mut File, bytes: &mut [u8]) -> Result<()> {
    match file.read_exact(bytes) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => bail!("the file is cut short"),
        result => Ok(result?),
    }
}

/// Reads up to the data, and checks what the parser takes on trust.
fn read_header(file: &mut File) -> Result<NpyHeader> {
    let mut header = Vec::new();
    file.take(MAGIC.len() as u64 + 2).read_to_end(&mut header)?;
    ensure!(!header.starts_with(b"PK"), "it is an .npz archive; save each array by itself with `numpy.save`");
    let Some(&[version, _]) = header.strip_prefix(MAGIC) else { bail!("it is not a .npy file") };
    let (mut length, width) = ([0; 4], if version == 1 { 2 } else { 4 });
    fill(file, &mut length[..width])?;
    header.extend(&length[..width]);
    let (start, length) = (header.len(), u32::from_le_bytes(length) as usize);
    ensure!(length <= MOST_HEADER_BYTES, "its header is longer than {MOST_HEADER_BYTES} bytes");
    header.resize(start + length, 0);
    fill(file, &mut header[start..])?;

    let (mut depth, mut quote, mut is_escaped) = (0, None, false);
    for &byte in &header[start..] {
        match (quote, byte) {
            _ if std::mem::take(&mut is_escaped) => {}
            (Some(_), b'\\') => is_escaped = true,
            (Some(open), _) => quote = quote.filter(|_| byte != open),
            (None, b'\'' | b'"') => quote = Some(byte),
            (None, b'(' | b'[' | b'{') => depth += 1,
            (None, b')' | b']' | b'}') => depth -= 1,
            _ => {}
        }
        ensure!(depth <= MOST_NESTING, "its type is nested too deeply");
    }
    NpyHeader::from_reader(&header[..]).map_err(|error| {
        let reason: String = error.to_string().lines().next().unwrap_or_default().chars().take(100).collect();
        anyhow::anyhow!("its header is not understood: {}", reason.escape_debug())
    })
}

fn check_type(dtype: &DType) -> Result<()> {
    match dtype {
        DType::Plain(ty) if ty.type_char() == TypeChar::RawData => Ok(()),
        DType::Plain(ty) if name_of(ty).is_none() => {
            bail!("its type `{ty}` is not one of numbers that a kernel can use")
        }
        DType::Plain(ty) if ty.endianness() == Endianness::Big => {
            bail!("its structures have a big-endian field")
        }
        DType::Plain(_) => Ok(()),
        DType::Array(_, element) => check_type(element),
        DType::Record(fields) => fields.iter().try_for_each(|field| check_type(&field.dtype)),
    }
}

/// Reorders elements from Fortran's order, in which the first index changes fastest, to C's.
fn transpose(data: &mut [u8], shape: &[u64]) {
    let extents: Vec<_> = shape.iter().map(|&extent| extent as usize).filter(|&extent| extent > 1).collect();
    let size = data.len() / extents.iter().product::<usize>();
    let original = data.to_vec();
    for (mut index, element) in original.chunks_exact(size).enumerate() {
        let place = extents.iter().fold(0, |place, extent| {
            let coordinate = index % extent;
            index /= extent;
            place * extent + coordinate
        });
        data[place * size..][..size].copy_from_slice(element);
    }
}
