//! BLS signatures, by the CFRG's draft. Keys and signatures are compressed points.
//!
//! [`verify`] is the short way to check one of Ethereum's suite. The other verifiers return `Ok(())`
//! for a valid signature and nothing else, and [`Error::Signature`] if its equation does not hold.
//!
//! ```
//! # #[cfg(feature = "bls12_381")] {
//! use sextic::bls::{Pop, PublicKey, SecretKey};
//! use sextic::rand_core::TryCryptoRng;
//! use sextic::{Bls12_381, Context, Error};
//!
//! fn sign_and_verify(rng: &mut impl TryCryptoRng) -> Result<(), Error> {
//!     let ctx = &mut Context::<Bls12_381>::new();
//!     let secret = SecretKey::generate(ctx, Pop, rng)?;
//!     let signature = secret.sign(ctx, b"open the door")?;
//!
//!     let key = PublicKey::decode(ctx, Pop, &secret.public_key().to_bytes())?;
//!     key.verify(ctx, b"open the door", &signature)
//! }
//! # }
//! ```

use core::ffi::c_uint;
use core::fmt;
use core::marker::PhantomData;
use core::ops::Deref;

use rand_core::TryCryptoRng;

use crate::error::{check, sure};
use crate::memory::{filled, wiped_type, write_into};
use crate::sys::{self, Plain};
use crate::{Context, Curve, Error, Scalar, random};

/// Whether `signature` is that key's on `message`, on `bls12_381` and in the suite [`Pop`].
///
/// Only `Ok(true)` means valid. Bytes that are no point of their group, or are its identity, give
/// `Ok(false)`. It is [`Error::Length`] unless the key has 48 bytes and the signature 96.
#[cfg(feature = "bls12_381")]
pub fn verify(public_key: &[u8], message: &[u8], signature: &[u8]) -> Result<bool, Error> {
    use Error::{Degenerate, Flags, NotInSubgroup, NotOnCurve, Range, Signature};

    if signature.len() != Pop::signature_size::<crate::Bls12_381>() {
        return Err(Error::Length); // whatever the key is
    }
    let ctx = &mut Context::<crate::Bls12_381>::new();
    match PublicKey::decode(ctx, Pop, public_key)
        .and_then(|key| key.verify(ctx, message, signature))
    {
        Ok(()) => Ok(true),
        Err(Signature | Degenerate | Flags | Range | NotOnCurve | NotInSubgroup) => Ok(false),
        Err(error) => Err(error),
    }
}

/// A scheme, and which group holds the signatures. A key has its suite in its type.
pub trait Suite: sealed::Bits + Copy + Send + Sync + 'static {
    /// The number of bytes in a public key.
    fn key_size<C: Curve>() -> usize {
        // SAFETY: plain arguments.
        unsafe { sys::sx_bls_key_size(C::descriptor(), Self::BITS) }
    }

    /// The same for a signature, or a proof of possession.
    fn signature_size<C: Curve>() -> usize {
        // SAFETY: plain arguments.
        unsafe { sys::sx_bls_signature_size(C::descriptor(), Self::BITS) }
    }
}

/// The suites that have proofs of possession.
pub trait Possession: Suite {}

mod sealed {
    pub trait Bits {
        const BITS: core::ffi::c_uint;
    }
}

macro_rules! scheme {
    ($(#[$doc:meta])* $name:ident, $bits:path) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        impl Suite for $name {}

        impl sealed::Bits for $name {
            const BITS: c_uint = $bits as c_uint;
        }
    };
}

scheme! {
    /// The scheme in which the messages of an aggregate must differ.
    Basic, sys::SX_BLS_BASIC
}
scheme! {
    /// The scheme that hashes the signer's key with the message.
    Augmented, sys::SX_BLS_AUGMENTED
}
scheme! {
    /// Ethereum's scheme, in which keys are added up only once their possession is proven.
    Pop, sys::SX_BLS_POP
}

/// A scheme with its signatures in G1, where they are shorter, and its keys in G2.
#[derive(Clone, Copy, Debug)]
pub struct MinSignature<S>(pub S);

impl<S: Suite> Suite for MinSignature<S> {}

impl<S: Suite> sealed::Bits for MinSignature<S> {
    const BITS: c_uint = S::BITS | sys::SX_BLS_MIN_SIGNATURE as c_uint;
}

impl Possession for Pop {}
impl Possession for MinSignature<Pop> {}

/// An encoded public key, signature or proof. It dereferences to its bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bytes {
    buffer: [u8; sys::SX_BLS_MAX_BYTES],
    size: usize,
}

impl Bytes {
    fn make(size: usize, call: impl FnOnce(*mut u8) -> sys::sx_status) -> Result<Self, Error> {
        let mut buffer = [0; sys::SX_BLS_MAX_BYTES];
        write_into(&mut buffer, size, call)?;
        Ok(Self { buffer, size })
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.buffer[..self.size]
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

// ---- Keys ----

wiped_type! {
    /// A key to sign with.
    SecretKey<S = Pop>, sys::sx_bls_secret
}

impl<C: Curve, S: Suite> SecretKey<C, S> {
    /// A new one, from 32 random bytes.
    pub fn generate<B>(
        ctx: &mut Context<C, B>,
        _suite: S,
        rng: &mut impl TryCryptoRng,
    ) -> Result<Self, Error> {
        let source = random::source(rng);
        // SAFETY: plain arguments.
        Self::make(|out| unsafe { sys::sx_bls_generate(ctx.raw(), out, S::BITS, &source) })
    }

    /// The draft's `KeyGen`, on at least 32 secret bytes. No salt means that of EIP-2333.
    pub fn derive<B>(
        ctx: &mut Context<C, B>,
        _suite: S,
        material: &[u8],
        salt: Option<&[u8]>,
        info: &[u8],
    ) -> Result<Self, Error> {
        let mut seed = sys::sx_bls_seed::ZERO;
        (seed.material, seed.material_size) = (material.as_ptr(), material.len());
        (seed.info, seed.info_size) = (info.as_ptr(), info.len());
        if let Some(salt) = salt {
            (seed.salt, seed.salt_size) = (salt.as_ptr(), salt.len());
        }
        // SAFETY: plain arguments.
        Self::make(|out| unsafe { sys::sx_bls_derive(ctx.raw(), out, S::BITS, &seed) })
    }

    /// Reads the bytes of a scalar other than zero.
    pub fn decode<B>(ctx: &mut Context<C, B>, _suite: S, bytes: &[u8]) -> Result<Self, Error> {
        // SAFETY: plain arguments.
        Self::make(|out| unsafe {
            sys::sx_bls_secret_decode(ctx.raw(), out, S::BITS, bytes.as_ptr(), bytes.len())
        })
    }

    /// Writes those bytes to the start of `buffer`, and returns that part. Wipe it after use.
    pub fn encode<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], Error> {
        let (ctx, size) = (&mut Context::<C>::new(), Scalar::<C>::size());
        // SAFETY: plain arguments.
        write_into(buffer, size, |out| unsafe {
            sys::sx_bls_secret_encode(ctx.raw(), out, size, self.raw())
        })
    }

    /// Its public half.
    pub fn public_key(&self) -> PublicKey<C, S> {
        PublicKey(self.raw().key, PhantomData)
    }

    /// Its signature on `message`.
    pub fn sign<B>(&self, ctx: &mut Context<C, B>, message: &[u8]) -> Result<Bytes, Error> {
        let size = S::signature_size::<C>();
        // SAFETY: plain arguments.
        Bytes::make(size, |out| unsafe {
            sys::sx_bls_sign(
                ctx.raw(),
                out,
                size,
                self.raw(),
                message.as_ptr().cast(),
                message.len(),
            )
        })
    }

    /// A proof for [`PublicKey::admit`].
    pub fn prove_possession<B>(&self, ctx: &mut Context<C, B>) -> Result<Bytes, Error>
    where
        S: Possession,
    {
        let size = S::signature_size::<C>();
        // SAFETY: plain arguments.
        Bytes::make(size, |out| unsafe {
            sys::sx_bls_prove_possession(ctx.raw(), out, size, self.raw())
        })
    }
}

/// A public key that has been checked. Keep it to verify again.
#[derive(Clone)]
#[repr(transparent)]
pub struct PublicKey<C, S = Pop>(sys::sx_bls_key, PhantomData<(C, S)>);

impl<C: Curve, S: Suite> PublicKey<C, S> {
    /// Reads one, and checks that it is in its group and is not the identity.
    pub fn decode<B>(ctx: &mut Context<C, B>, _suite: S, bytes: &[u8]) -> Result<Self, Error> {
        // SAFETY: plain arguments.
        let key = filled(|out| unsafe {
            sys::sx_bls_key_decode(ctx.raw(), out, S::BITS, bytes.as_ptr(), bytes.len())
        })?;
        Ok(Self(key, PhantomData))
    }

    /// Its encoding.
    pub fn to_bytes(&self) -> Bytes {
        let (ctx, size) = (&mut Context::<C>::new(), S::key_size::<C>());
        // SAFETY: plain arguments.
        sure(Bytes::make(size, |out| unsafe {
            sys::sx_bls_key_encode(ctx.raw(), out, size, &self.0)
        }))
    }

    /// Succeeds only if `signature` is this key's on `message`.
    pub fn verify<B>(
        &self,
        ctx: &mut Context<C, B>,
        message: &[u8],
        signature: &[u8],
    ) -> Result<(), Error> {
        let (message, size) = (message.as_ptr().cast(), message.len());
        // SAFETY: plain arguments.
        check(unsafe {
            sys::sx_bls_verify(
                ctx.raw(),
                &self.0,
                message,
                size,
                signature.as_ptr(),
                signature.len(),
            )
        })
    }

    /// Starts to verify a message that arrives in pieces, such as a firmware image.
    pub fn verifier(&self) -> Verifier<'_, C> {
        let ctx = &mut Context::<C>::new();
        // SAFETY: the stream keeps a pointer to this key, which the verifier borrows.
        let stream = filled(|out| unsafe { sys::sx_bls_stream_start(ctx.raw(), out, &self.0) });
        Verifier(sure(stream), PhantomData)
    }
}

impl<C: Curve, S: Possession> PublicKey<C, S> {
    /// Verifies a proof of possession. If it holds, this key and its later clones may be added up.
    pub fn admit<B>(&mut self, ctx: &mut Context<C, B>, proof: &[u8]) -> Result<(), Error> {
        // SAFETY: plain arguments.
        check(unsafe { sys::sx_bls_key_admit(ctx.raw(), &mut self.0, proof.as_ptr(), proof.len()) })
    }

    /// The same, on your word that its proof was verified before, such as at enrolment.
    pub fn assume_proven(&mut self) {
        // SAFETY: plain arguments.
        sure(check(unsafe { sys::sx_bls_key_assume_proven(&mut self.0) }))
    }

    /// The key under which an aggregate on one message verifies. It is [`Error::UnprovenKey`] unless
    /// each is proven, since one signer could otherwise choose the sum.
    pub fn aggregate<B>(ctx: &mut Context<C, B>, keys: &[Self]) -> Result<Self, Error> {
        // SAFETY: plain arguments, and the type is transparent.
        let key = filled(|out| unsafe {
            sys::sx_bls_key_aggregate(ctx.raw(), out, keys.as_ptr().cast(), keys.len())
        })?;
        Ok(Self(key, PhantomData))
    }
}

impl<C: Curve, S: Suite> PartialEq for PublicKey<C, S> {
    fn eq(&self, other: &Self) -> bool {
        self.to_bytes() == other.to_bytes()
    }
}

impl<C: Curve, S: Suite> Eq for PublicKey<C, S> {}

impl<C: Curve, S: Suite> fmt::Debug for PublicKey<C, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PublicKey").field(&self.to_bytes()).finish()
    }
}

/// A message that is being read for [`PublicKey::verifier`].
pub struct Verifier<'k, C>(sys::sx_bls_stream, PhantomData<&'k C>);

impl<C: Curve> Verifier<'_, C> {
    /// Appends to the message.
    pub fn update(&mut self, bytes: &[u8]) {
        // SAFETY: plain arguments.
        unsafe { sys::sx_hash_update(&mut self.0.hash, bytes.as_ptr().cast(), bytes.len()) }
    }

    /// Succeeds only if `signature` is the key's on the whole message.
    pub fn verify<B>(mut self, ctx: &mut Context<C, B>, signature: &[u8]) -> Result<(), Error> {
        // SAFETY: the stream's key is still borrowed.
        check(unsafe {
            sys::sx_bls_stream_verify(ctx.raw(), &mut self.0, signature.as_ptr(), signature.len())
        })
    }
}

// ---- Many signatures ----

/// That a key signed a message.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Claim<'a, C, S = Pop>(sys::sx_bls_claim, PhantomData<&'a (C, S)>);

impl<'a, C: Curve, S: Suite> Claim<'a, C, S> {
    /// It borrows both.
    pub fn new(key: &'a PublicKey<C, S>, message: &'a [u8]) -> Self {
        let mut claim = sys::sx_bls_claim::ZERO;
        claim.key = &key.0;
        (claim.message, claim.message_size) = (message.as_ptr().cast(), message.len());
        Self(claim, PhantomData)
    }
}

/// The size of a signature, and how many lie end to end in these bytes.
fn measure<C: Curve, S: Suite>(signatures: &[u8]) -> Result<(usize, usize), Error> {
    let size = S::signature_size::<C>();
    match signatures.len().checked_rem(size) {
        Some(0) => Ok((size, signatures.len() / size)),
        Some(_) => Err(Error::Length),
        None => Err(Error::Unsupported),
    }
}

/// Adds up signatures that lie end to end.
pub fn aggregate<C: Curve, B, S: Suite>(
    ctx: &mut Context<C, B>,
    _suite: S,
    signatures: &[u8],
) -> Result<Bytes, Error> {
    let (size, count) = measure::<C, S>(signatures)?;
    // SAFETY: there are `count` signatures of `size` bytes.
    Bytes::make(size, |out| unsafe {
        sys::sx_bls_aggregate(ctx.raw(), out, size, S::BITS, signatures.as_ptr(), count)
    })
}

/// Succeeds only if `signature` is the sum of a valid signature for each claim.
pub fn aggregate_verify<C: Curve, B, S: Suite>(
    ctx: &mut Context<C, B>,
    claims: &[Claim<'_, C, S>],
    signature: &[u8],
) -> Result<(), Error> {
    let (claims, count) = (claims.as_ptr().cast(), claims.len());
    // SAFETY: a claim is transparent, and borrows what it points at.
    check(unsafe {
        sys::sx_bls_aggregate_verify(ctx.raw(), claims, count, signature.as_ptr(), signature.len())
    })
}

/// Succeeds only if each of the signatures, which lie end to end, is valid for its claim. It accepts
/// a bad batch with a chance of 2^-128.
pub fn batch_verify<C: Curve, B, S: Suite>(
    ctx: &mut Context<C, B>,
    claims: &[Claim<'_, C, S>],
    signatures: &[u8],
    rng: &mut impl TryCryptoRng,
) -> Result<(), Error> {
    let (size, count) = measure::<C, S>(signatures)?;
    if count != claims.len() {
        return Err(Error::Mismatch);
    }
    let (claims, source) = (claims.as_ptr().cast(), random::source(rng));
    // SAFETY: as above, and there are `count` signatures of `size` bytes.
    check(unsafe {
        sys::sx_bls_batch_verify(ctx.raw(), claims, count, signatures.as_ptr(), size, &source)
    })
}
