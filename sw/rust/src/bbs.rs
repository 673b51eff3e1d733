//! BBS signatures and their selective-disclosure proofs, by the CFRG's draft for BLS12-381-SHA-256.
//!
//! An issuer signs a list of messages. Their holder can then prove that it has that signature, and
//! disclose any of them. A verifier returns `Ok(())` for what is valid, and nothing else.
//!
//! ```
//! use sextic::bbs::{Content, Credential, Message, Presentation, SecretKey, proof_size};
//! use sextic::rand_core::TryCryptoRng;
//! use sextic::{Context, Error};
//!
//! fn show_the_age(rng: &mut impl TryCryptoRng, challenge: &[u8]) -> Result<(), Error> {
//!     let ctx = &mut Context::new();
//!     let messages = [Message::new(b"card 1234"), Message::new(b"over 18")];
//!     let signed = Content { header: b"library card", messages: &messages };
//!
//!     let issuer = SecretKey::generate(ctx, rng)?;
//!     let (key, signature) = (issuer.public_key(), issuer.sign(ctx, signed)?);
//!
//!     let credential = Credential::load(ctx, &key, signed, &signature)?;
//!     let shown = Presentation { header: challenge, indexes: &[1] };
//!     let mut buffer = [0; proof_size(1)]; // one message stays hidden
//!     let proof = credential.prove(ctx, &messages, shown, rng, &mut buffer)?;
//!
//!     key.verify_proof_vartime(ctx, Content { messages: &messages[1..], ..signed }, shown, proof)
//! }
//! ```

use core::fmt;
use core::marker::PhantomData;

use rand_core::TryCryptoRng;

use crate::error::{check, sure};
use crate::memory::{Wiped, filled, secret, write_into};
use crate::sys::{self, Plain};
use crate::{Bls12_381, Error, random};

type Context<B = ()> = crate::Context<Bls12_381, B>;

/// The number of bytes in a secret key.
pub const SECRET_BYTES: usize = sys::SX_BBS_SECRET_BYTES;
/// The number of bytes in a public key.
pub const KEY_BYTES: usize = sys::SX_BBS_KEY_BYTES;
/// The number of bytes in a signature.
pub const SIGNATURE_BYTES: usize = sys::SX_BBS_SIGNATURE_BYTES;
/// The most messages under one signature.
pub const MAX_MESSAGES: usize = sys::SX_BBS_MAX_MESSAGES;

/// The number of bytes in a proof that hides so many messages.
pub const fn proof_size(hidden: usize) -> usize {
    use sys::c::{BBS_PROOF_HIDING_0, BBS_PROOF_HIDING_1};
    BBS_PROOF_HIDING_0 + hidden * (BBS_PROOF_HIDING_1 - BBS_PROOF_HIDING_0)
}

/// One message of a list.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Message<'a>(sys::sx_bbs_message, PhantomData<&'a [u8]>);

impl<'a> Message<'a> {
    /// It borrows the bytes, which may be empty.
    pub const fn new(bytes: &'a [u8]) -> Self {
        let mut message = sys::sx_bbs_message::ZERO;
        (message.bytes, message.size) = (bytes.as_ptr().cast(), bytes.len());
        Self(message, PhantomData)
    }
}

/// What an issuer signs, or the part of it that a proof discloses.
#[derive(Clone, Copy)]
pub struct Content<'a> {
    /// No proof can hide this, so many holders should share it.
    pub header: &'a [u8],
    /// In their order.
    pub messages: &'a [Message<'a>],
}

impl Content<'_> {
    fn raw(&self) -> sys::sx_bbs_content {
        let mut raw = sys::sx_bbs_content::ZERO;
        (raw.header, raw.header_size) = (self.header.as_ptr().cast(), self.header.len());
        (raw.messages, raw.count) = (self.messages.as_ptr().cast(), self.messages.len());
        raw
    }
}

/// What one proof shows, and to whom.
#[derive(Clone, Copy, Debug)]
pub struct Presentation<'a> {
    /// The presentation header. Put the verifier's fresh challenge here.
    pub header: &'a [u8],
    /// Those of the disclosed messages: from 0, and ascending.
    pub indexes: &'a [usize],
}

impl Presentation<'_> {
    fn raw(&self) -> sys::sx_bbs_presentation {
        let mut raw = sys::sx_bbs_presentation::ZERO;
        (raw.header, raw.header_size) = (self.header.as_ptr().cast(), self.header.len());
        (raw.indexes, raw.count) = (self.indexes.as_ptr(), self.indexes.len());
        raw
    }
}

// ---- The issuer ----

/// A key to sign with.
#[derive(Clone)]
pub struct SecretKey(Wiped<sys::sx_bbs_secret>);

impl SecretKey {
    /// A new one, from 32 random bytes.
    pub fn generate<B>(ctx: &mut Context<B>, rng: &mut impl TryCryptoRng) -> Result<Self, Error> {
        let source = random::source(rng);
        // SAFETY: plain arguments.
        Wiped::make(|out| unsafe { sys::sx_bbs_generate(ctx.raw(), out, &source) }).map(Self)
    }

    /// The draft's `KeyGen`, on at least 32 secret bytes. No tag means the draft's default.
    pub fn derive<B>(
        ctx: &mut Context<B>,
        material: &[u8],
        info: &[u8],
        tag: Option<&[u8]>,
    ) -> Result<Self, Error> {
        let mut seed = sys::sx_bbs_seed::ZERO;
        (seed.material, seed.material_size) = (material.as_ptr(), material.len());
        (seed.info, seed.info_size) = (info.as_ptr(), info.len());
        if let Some(tag) = tag {
            (seed.tag, seed.tag_size) = (tag.as_ptr().cast(), tag.len());
        }
        // SAFETY: plain arguments.
        Wiped::make(|out| unsafe { sys::sx_bbs_derive(ctx.raw(), out, &seed) }).map(Self)
    }

    /// Reads the bytes of a scalar other than zero.
    pub fn decode<B>(ctx: &mut Context<B>, bytes: &[u8]) -> Result<Self, Error> {
        // SAFETY: plain arguments.
        Wiped::make(|out| unsafe {
            sys::sx_bbs_secret_decode(ctx.raw(), out, bytes.as_ptr(), bytes.len())
        })
        .map(Self)
    }

    /// Writes those bytes to the start of `buffer`, and returns that part. Wipe it after use.
    pub fn encode<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], Error> {
        let ctx = &mut Context::new();
        // SAFETY: plain arguments.
        write_into(buffer, SECRET_BYTES, |out| unsafe {
            sys::sx_bbs_secret_encode(ctx.raw(), out, SECRET_BYTES, &self.0.0)
        })
    }

    /// Its public half.
    pub fn public_key(&self) -> PublicKey<'static> {
        PublicKey(self.0.0.key, PhantomData)
    }

    /// Its signature on `content`.
    pub fn sign<B>(
        &self,
        ctx: &mut Context<B>,
        content: Content<'_>,
    ) -> Result<[u8; SIGNATURE_BYTES], Error> {
        let mut out = [0; SIGNATURE_BYTES];
        // SAFETY: plain arguments.
        check(unsafe {
            sys::sx_bbs_sign(ctx.raw(), out.as_mut_ptr(), out.len(), &self.0.0, &content.raw())
        })?;
        Ok(out)
    }
}

// ---- The verifier ----

/// An issuer's public key that has been checked. It borrows its [`KeyTables`], if it has any.
#[derive(Clone)]
pub struct PublicKey<'a>(sys::sx_bbs_key, PhantomData<&'a KeyTables>);

/// Room for what speeds a key up. It takes 26 KB, so it belongs in a `static`.
pub struct KeyTables(sys::sx_bbs_tables);

impl KeyTables {
    /// Empty ones, for [`PublicKey::prepare`].
    pub const fn new() -> Self {
        Self(Plain::ZERO)
    }
}

impl Default for KeyTables {
    fn default() -> Self {
        Self::new()
    }
}

impl PublicKey<'_> {
    /// Reads one, and checks that it is in G2 and is not the identity.
    pub fn decode<B>(ctx: &mut Context<B>, bytes: &[u8]) -> Result<Self, Error> {
        // SAFETY: plain arguments.
        let key = filled(|out| unsafe {
            sys::sx_bbs_key_decode(ctx.raw(), out, bytes.as_ptr(), bytes.len())
        })?;
        Ok(Self(key, PhantomData))
    }

    /// Its encoding.
    pub fn to_bytes(&self) -> [u8; KEY_BYTES] {
        let (ctx, mut out) = (&mut Context::new(), [0; KEY_BYTES]);
        // SAFETY: plain arguments.
        sure(check(unsafe {
            sys::sx_bbs_key_encode(ctx.raw(), out.as_mut_ptr(), out.len(), &self.0)
        }));
        out
    }

    /// The same key with tables that make verification quicker, most of all for proofs on `count`
    /// messages under that header. It still verifies any others.
    pub fn prepare<'b, B>(
        &self,
        ctx: &mut Context<B>,
        tables: &'b mut KeyTables,
        header: &[u8],
        count: usize,
    ) -> Result<PublicKey<'b>, Error> {
        let (mut key, header, size) = (self.0, header.as_ptr().cast(), header.len());
        // SAFETY: the new key points at these tables alone, and borrows them.
        check(unsafe {
            sys::sx_bbs_key_prepare(ctx.raw(), &mut key, &mut tables.0, header, size, count)
        })?;
        Ok(PublicKey(key, PhantomData))
    }

    /// Succeeds only if `signature` is this key's on `content`, and both must be public. A holder
    /// uses [`Credential::load`].
    pub fn verify_vartime<B>(
        &self,
        ctx: &mut Context<B>,
        content: Content<'_>,
        signature: &[u8],
    ) -> Result<(), Error> {
        // SAFETY: plain arguments.
        check(unsafe {
            sys::sx_bbs_verify_vartime(
                ctx.raw(),
                &self.0,
                &content.raw(),
                signature.as_ptr(),
                signature.len(),
            )
        })
    }

    /// Succeeds only if the proof is valid. `disclosed` has the issuer's header, and a message for
    /// each index. The time grows with the proof's size, so refuse any size that you do not expect.
    pub fn verify_proof_vartime<B>(
        &self,
        ctx: &mut Context<B>,
        disclosed: Content<'_>,
        presentation: Presentation<'_>,
        proof: &[u8],
    ) -> Result<(), Error> {
        let (disclosed, shown) = (disclosed.raw(), presentation.raw());
        // SAFETY: plain arguments.
        check(unsafe {
            sys::sx_bbs_verify_proof_vartime(
                ctx.raw(),
                &self.0,
                &disclosed,
                &shown,
                proof.as_ptr(),
                proof.len(),
            )
        })
    }
}

// ---- The holder ----

/// A signature that has been verified, and is ready for any number of proofs.
#[derive(Clone)]
pub struct Credential(Wiped<sys::sx_bbs_credential>);

impl Credential {
    /// Verifies the issuer's signature, and treats it and the messages as secret.
    pub fn load<B>(
        ctx: &mut Context<B>,
        issuer: &PublicKey<'_>,
        content: Content<'_>,
        signature: &[u8],
    ) -> Result<Self, Error> {
        let (content, signature, size) = (content.raw(), signature.as_ptr(), signature.len());
        // SAFETY: plain arguments.
        Wiped::make(|out| unsafe {
            sys::sx_bbs_credential_load(ctx.raw(), out, &issuer.0, &content, signature, size)
        })
        .map(Self)
    }

    /// Writes a proof to the start of `buffer`, and returns that part: see [`proof_size`].
    /// `messages` are all those that it was loaded with.
    pub fn prove<'b, B>(
        &self,
        ctx: &mut Context<B>,
        messages: &[Message<'_>],
        presentation: Presentation<'_>,
        rng: &mut impl TryCryptoRng,
        buffer: &'b mut [u8],
    ) -> Result<&'b [u8], Error> {
        let (messages, count) = (messages.as_ptr().cast(), messages.len());
        if count > MAX_MESSAGES {
            return Err(Error::Length);
        }
        let size =
            proof_size(count.checked_sub(presentation.indexes.len()).ok_or(Error::Disclosure)?);
        let (shown, source) = (presentation.raw(), random::source(rng));
        // SAFETY: a message is transparent, and borrows what it points at.
        write_into(buffer, size, |out| unsafe {
            sys::sx_bbs_prove(ctx.raw(), out, size, &self.0.0, messages, count, &shown, &source)
        })
    }
}

secret!(SecretKey);
secret!(Credential);

impl fmt::Debug for PublicKey<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PublicKey({:02x?})", self.to_bytes())
    }
}
