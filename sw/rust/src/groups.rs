//! G1, G2 and GT. An element is valid by construction: the only way in is a decoder, which checks.

use crate::error::{check, sure};
use crate::memory::{scratch_in, wiped_type, write_into};
use crate::{Context, Curve, Error, Scalar, Secrecy, sys};

/// How an element is written as bytes. `docs/reference/library.md` gives the layouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Big-endian coordinates in order, c0 before c1.
    Raw,
    /// Points: x and y with flags in the top bits. It is Zcash's form on `bls12_381`.
    Uncompressed,
    /// Points: likewise with x alone and the sign of y. GT: half of its raw size.
    Compressed,
    /// Points of `alt_bn128`, as Ethereum's contracts take them.
    Eip197,
    /// Points of `bls12_381`, likewise.
    Eip2537,
    /// G2 of a KSS curve, as a point of the curve itself.
    Untwisted,
}

impl Format {
    pub(crate) fn raw(self) -> sys::sx_format {
        match self {
            Self::Raw => sys::SX_FORMAT_RAW,
            Self::Uncompressed => sys::SX_FORMAT_UNCOMPRESSED,
            Self::Compressed => sys::SX_FORMAT_COMPRESSED,
            Self::Eip197 => sys::SX_FORMAT_EIP197,
            Self::Eip2537 => sys::SX_FORMAT_EIP2537,
            Self::Untwisted => sys::SX_FORMAT_UNTWISTED,
        }
    }
}

/// What the three groups share. Each operation has its name here, and its function in C.
macro_rules! group {
    ($group:ident, $scratch_words:path, {
        size: $size:path,
        decode: $decode:path,
        identity: $identity:path,
        is_identity: $is_identity:path,
        eq: $equal:path,
        $invert:ident: $c_invert:path,
        $combine:ident: $c_combine:path,
        $scale:ident: $c_scale:path,
        $($multi:ident($($secrecy:ident)?): $c_multi:path, $multi_doc:literal,)*
    }) => {
        impl<C: Curve> $group<C> {
            /// The number of bytes in an encoding, or `None` if the format does not apply.
            pub fn size(format: Format) -> Option<usize> {
                // SAFETY: plain arguments.
                Some(unsafe { $size(C::descriptor(), format.raw()) }).filter(|&size| size > 0)
            }

            /// Reads an element, and checks its range, curve and subgroup.
            pub fn decode<B>(
                ctx: &mut Context<C, B>,
                format: Format,
                bytes: &[u8],
                secrecy: Secrecy,
            ) -> Result<Self, Error> {
                // SAFETY: plain arguments.
                Self::make(|out| unsafe {
                    $decode(ctx.raw(), out, format.raw(), bytes.as_ptr(), bytes.len(), secrecy.raw())
                })
            }

            /// The neutral element.
            pub fn identity() -> Self {
                let ctx = &mut Context::<C>::new();
                // SAFETY: plain arguments.
                sure(Self::make(|out| unsafe { $identity(ctx.raw(), out) }))
            }

            /// Whether it is the neutral element.
            pub fn is_identity(&self) -> bool {
                // SAFETY: plain arguments.
                unsafe { $is_identity(self.raw()) }
            }

            /// Its inverse in the group.
            pub fn $invert(&self) -> Self {
                let ctx = &mut Context::<C>::new();
                // SAFETY: plain arguments.
                sure(Self::make(|out| unsafe { $c_invert(ctx.raw(), out, self.raw()) }))
            }

            /// The group law.
            pub fn $combine<B>(
                &self,
                ctx: &mut Context<C, B>,
                other: &Self,
                secrecy: Secrecy,
            ) -> Result<Self, Error> {
                // SAFETY: plain arguments.
                Self::make(|out| unsafe {
                    $c_combine(ctx.raw(), out, self.raw(), other.raw(), secrecy.raw())
                })
            }

            /// The element, taken `k` times.
            pub fn $scale<B>(
                &self,
                ctx: &mut Context<C, B>,
                k: &Scalar<C>,
                secrecy: Secrecy,
            ) -> Result<Self, Error> {
                // SAFETY: plain arguments.
                Self::make(|out| unsafe {
                    $c_scale(ctx.raw(), out, self.raw(), k.raw(), secrecy.raw())
                })
            }

            /// The words of scratch memory with which so many bases all share their doublings.
            pub const fn scratch_words(bases: usize) -> usize {
                bases * $scratch_words
            }

            $(
                #[doc = $multi_doc]
                ///
                /// `scratch` may have any length, and more is quicker. It is [`Error::Mismatch`]
                /// if there are not as many scalars as bases.
                pub fn $multi<B>(
                    ctx: &mut Context<C, B>,
                    bases: &[Self],
                    k: &[Scalar<C>],
                    scratch: &mut [u32],
                    $($secrecy: Secrecy,)?
                ) -> Result<Self, Error> {
                    if bases.len() != k.len() {
                        return Err(Error::Mismatch);
                    }
                    let (count, scratch) = (k.len(), scratch_in(scratch));
                    let (bases, k) = (bases.as_ptr().cast(), k.as_ptr().cast());
                    // SAFETY: both slices have `count` items, of transparent types.
                    Self::make(|out| unsafe {
                        $c_multi(ctx.raw(), out, bases, k, count, &scratch, $($secrecy.raw())?)
                    })
                }
            )*
        }

        impl<C: Curve> PartialEq for $group<C> {
            fn eq(&self, other: &Self) -> bool {
                // SAFETY: plain arguments.
                unsafe { $equal(self.raw(), other.raw()) }
            }
        }

        impl<C: Curve> Eq for $group<C> {}
    };
}

/// What G1 and G2 have besides.
macro_rules! points {
    ($group:ident, $table:ident: $raw_table:ty, {
        generator: $generator:path,
        encode: $encode:path,
        sum: $sum:path,
        build: $build:path,
        mul: $mul:path,
    }) => {
        impl<C: Curve> $group<C> {
            /// The standard generator.
            pub fn generator() -> Self {
                let ctx = &mut Context::<C>::new();
                // SAFETY: plain arguments.
                sure(Self::make(|out| unsafe { $generator(ctx.raw(), out) }))
            }

            /// Writes it to the start of `buffer`, and returns that part.
            pub fn encode<'b>(
                &self,
                format: Format,
                buffer: &'b mut [u8],
            ) -> Result<&'b [u8], Error> {
                let size = Self::size(format).ok_or(Error::Format)?;
                let ctx = &mut Context::<C>::new();
                // SAFETY: plain arguments.
                write_into(buffer, size, |out| unsafe {
                    $encode(ctx.raw(), out, size, format.raw(), self.raw())
                })
            }

            /// The sum of any number of points. It is far cheaper than repeated additions.
            pub fn sum<B>(
                ctx: &mut Context<C, B>,
                points: &[Self],
                secrecy: Secrecy,
            ) -> Result<Self, Error> {
                // SAFETY: plain arguments, and the type is transparent.
                Self::make(|out| unsafe {
                    $sum(ctx.raw(), out, points.as_ptr().cast(), points.len(), secrecy.raw())
                })
            }
        }

        wiped_type! {
            /// Multiples of one point, for multiplying it often. It is large, so it is built in place.
            $table, $raw_table
        }

        impl<C: Curve> $table<C> {
            /// An empty table. Until it is built, using it is [`Error::WrongCurve`].
            pub const fn new() -> Self {
                Self::blank()
            }

            /// Fills it for `base`.
            pub fn build<B>(
                &mut self,
                ctx: &mut Context<C, B>,
                base: &$group<C>,
                secrecy: Secrecy,
            ) -> Result<(), Error> {
                // SAFETY: plain arguments.
                check(unsafe { $build(ctx.raw(), self.raw_mut(), base.raw(), secrecy.raw()) })
            }

            /// Its base, taken `k` times.
            pub fn mul<B>(
                &self,
                ctx: &mut Context<C, B>,
                k: &Scalar<C>,
                secrecy: Secrecy,
            ) -> Result<$group<C>, Error> {
                // SAFETY: plain arguments.
                $group::make(|out| unsafe {
                    $mul(ctx.raw(), out, self.raw(), k.raw(), secrecy.raw())
                })
            }
        }

        impl<C: Curve> Default for $table<C> {
            fn default() -> Self {
                Self::new()
            }
        }
    };
}

wiped_type! {
    /// A point of G1, the smaller of the two groups that a pairing takes.
    G1, sys::sx_g1
}

group!(G1, sys::c::SCRATCH_sx_g1, {
    size: sys::sx_g1_size,
    decode: sys::sx_g1_decode,
    identity: sys::sx_g1_identity,
    is_identity: sys::sx_g1_is_identity,
    eq: sys::sx_g1_equal,
    negate: sys::sx_g1_negate,
    add: sys::sx_g1_add,
    mul: sys::sx_g1_mul,
    multi_mul(secrecy): sys::sx_g1_multi_mul, "The sum of `k[i]` times `bases[i]`.",
    multi_mul_vartime(): sys::sx_g1_multi_mul_vartime, "That sum, sooner, of public data alone.",
});

points!(G1, G1Table: sys::sx_g1_table, {
    generator: sys::sx_g1_generator,
    encode: sys::sx_g1_encode,
    sum: sys::sx_g1_sum,
    build: sys::sx_g1_table_build,
    mul: sys::sx_g1_table_mul,
});

wiped_type! {
    /// A point of G2, the larger of the two groups that a pairing takes.
    G2, sys::sx_g2
}

group!(G2, sys::c::SCRATCH_sx_g2, {
    size: sys::sx_g2_size,
    decode: sys::sx_g2_decode,
    identity: sys::sx_g2_identity,
    is_identity: sys::sx_g2_is_identity,
    eq: sys::sx_g2_equal,
    negate: sys::sx_g2_negate,
    add: sys::sx_g2_add,
    mul: sys::sx_g2_mul,
    multi_mul(secrecy): sys::sx_g2_multi_mul, "The sum of `k[i]` times `bases[i]`.",
    multi_mul_vartime(): sys::sx_g2_multi_mul_vartime, "That sum, sooner, of public data alone.",
});

points!(G2, G2Table: sys::sx_g2_table, {
    generator: sys::sx_g2_generator,
    encode: sys::sx_g2_encode,
    sum: sys::sx_g2_sum,
    build: sys::sx_g2_table_build,
    mul: sys::sx_g2_table_mul,
});

wiped_type! {
    /// An element of GT, the group in which a pairing's result lies. Its law is a product.
    Gt, sys::sx_gt
}

group!(Gt, sys::c::SCRATCH_sx_gt, {
    size: sys::sx_gt_size,
    decode: sys::sx_gt_decode,
    identity: sys::sx_gt_identity,
    is_identity: sys::sx_gt_is_identity,
    eq: sys::sx_gt_equal,
    invert: sys::sx_gt_invert,
    mul: sys::sx_gt_mul,
    pow: sys::sx_gt_pow,
    multi_pow(secrecy): sys::sx_gt_multi_pow, "The product of `bases[i]` to the power `k[i]`.",
    multi_pow_vartime(): sys::sx_gt_multi_pow_vartime, "That product, sooner, of public data alone.",
});

impl<C: Curve> Gt<C> {
    /// Writes it to the start of `buffer`, and returns that part.
    pub fn encode<'b, B>(
        &self,
        ctx: &mut Context<C, B>,
        format: Format,
        buffer: &'b mut [u8],
        secrecy: Secrecy,
    ) -> Result<&'b [u8], Error> {
        let size = Self::size(format).ok_or(Error::Format)?;
        // SAFETY: plain arguments.
        write_into(buffer, size, |out| unsafe {
            sys::sx_gt_encode(ctx.raw(), out, size, format.raw(), self.raw(), secrecy.raw())
        })
    }
}
