//! Verification of Groth16 proofs. Everything here is public data.
//!
//! ```
//! # #[cfg(feature = "alt_bn128")] {
//! use sextic::groth16::VerifyingKey;
//! use sextic::{AltBn128, Context, Error, Format, Scalar};
//!
//! fn check(key: &[u8], input: &[u8; 32], proof: &[u8]) -> Result<(), Error> {
//!     let ctx = &mut Context::new();
//!     let key = VerifyingKey::<AltBn128, 1>::load(ctx, Format::Eip197, key)?;
//!     key.verify_vartime(ctx, &[Scalar::decode(input)?], Format::Eip197, proof, &mut [])
//! }
//! # }
//! ```

use core::fmt;
use core::marker::PhantomData;

use crate::error::check;
use crate::memory::scratch_in;
use crate::sys::{self, Plain};
use crate::{Context, Curve, Error, Format, G1, G2, Lines, Scalar};

/// A checked and prepared key, with room for up to `N` public inputs.
///
/// It is loaded from alpha, beta, gamma, delta and the points of IC, end to end. More inputs than
/// `N` give [`Error::InputCount`].
#[derive(Clone)]
pub struct VerifyingKey<'a, C, const N: usize> {
    raw: sys::sx_groth16_key, // each call points a copy of it at the bases, which may have moved
    bases: [sys::sx_g1; N],
    lines: PhantomData<&'a Lines<C>>,
}

// SAFETY: once it is loaded, C only reads through its pointers.
unsafe impl<C: Curve, const N: usize> Send for VerifyingKey<'_, C, N> {}
// SAFETY: likewise.
unsafe impl<C: Curve, const N: usize> Sync for VerifyingKey<'_, C, N> {}

type Loader = unsafe extern "C" fn(
    *mut sys::sx_context,
    *mut sys::sx_groth16_key,
    sys::sx_format,
    *const u8,
    usize,
) -> sys::sx_status;

impl<'a, C: Curve, const N: usize> VerifyingKey<'a, C, N> {
    /// Reads a key. One for which anyone can forge proofs gives [`Error::ForgeableKey`].
    pub fn load<B>(ctx: &mut Context<C, B>, format: Format, bytes: &[u8]) -> Result<Self, Error> {
        Self::load_by(sys::sx_groth16_key_load, ctx, format, bytes, None)
    }

    /// The same, and it fills two tables that make verification in software quicker.
    pub fn load_with_lines<B>(
        ctx: &mut Context<C, B>,
        format: Format,
        bytes: &[u8],
        lines: &'a mut [Lines<C>; 2],
    ) -> Result<Self, Error> {
        Self::load_by(sys::sx_groth16_key_load, ctx, format, bytes, Some(lines))
    }

    /// This also takes a key for which anyone can forge proofs. It is for test set-ups.
    pub fn load_forgeable<B>(
        ctx: &mut Context<C, B>,
        format: Format,
        bytes: &[u8],
    ) -> Result<Self, Error> {
        Self::load_by(sys::sx_groth16_key_load_forgeable, ctx, format, bytes, None)
    }

    fn load_by<B>(
        load: Loader,
        ctx: &mut Context<C, B>,
        format: Format,
        bytes: &[u8],
        lines: Option<&'a mut [Lines<C>; 2]>,
    ) -> Result<Self, Error> {
        let (g1, g2) = G1::<C>::size(format).zip(G2::<C>::size(format)).ok_or(Error::Format)?;
        let varying = bytes.len().checked_sub(2 * g1 + 3 * g2).ok_or(Error::Length)?;
        if varying / g1 > N {
            return Err(Error::InputCount);
        }
        let mut key = Self { raw: Plain::ZERO, bases: [Plain::ZERO; N], lines: PhantomData };
        (key.raw.input_count, key.raw.bases) = (varying / g1, key.bases.as_mut_ptr());
        if let Some(lines) = lines {
            key.raw.lines = lines.as_mut_ptr().cast();
        }
        // SAFETY: there is room for the bases, and the lines are transparent and stay borrowed.
        check(unsafe { load(ctx.raw(), &mut key.raw, format.raw(), bytes.as_ptr(), bytes.len()) })?;
        Ok(key)
    }

    /// How many public inputs it takes.
    pub fn input_count(&self) -> usize {
        self.raw.input_count
    }

    /// Succeeds only if the proof, which is A, B and C end to end, is valid for these inputs. A
    /// well-formed proof that is not gives [`Error::Proof`].
    ///
    /// Read the inputs with [`Scalar::decode`]: after [`Scalar::reduce`], one proof would pass for
    /// several statements. `scratch` is as for [`G1::multi_mul_vartime`], and may be empty.
    pub fn verify_vartime<B>(
        &self,
        ctx: &mut Context<C, B>,
        inputs: &[Scalar<C>],
        format: Format,
        proof: &[u8],
        scratch: &mut [u32],
    ) -> Result<(), Error> {
        let (mut key, scratch) = (self.raw, scratch_in(scratch));
        key.bases = self.bases.as_ptr().cast_mut();
        let (inputs, count) = (inputs.as_ptr().cast(), inputs.len());
        // SAFETY: C only reads the bases and the lines, and a scalar is transparent.
        check(unsafe {
            sys::sx_groth16_verify_vartime(
                ctx.raw(),
                &key,
                inputs,
                count,
                format.raw(),
                proof.as_ptr(),
                proof.len(),
                &scratch,
            )
        })
    }
}

impl<C: Curve, const N: usize> fmt::Debug for VerifyingKey<'_, C, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VerifyingKey").field("inputs", &self.input_count()).finish_non_exhaustive()
    }
}
