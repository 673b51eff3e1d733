//! An accelerator on another chip, behind `embedded-hal`'s [`SpiDevice`].
//!
//! Set the bus to mode 0, with the high bit first and at most 8 MHz.
//! `docs/reference/links.md` has the pins.
//!
//! ```
//! # #[cfg(all(feature = "bls", feature = "bls12_381"))] {
//! use embedded_hal::spi::SpiDevice;
//! use sextic::bls::{Pop, PublicKey};
//! use sextic::link::{Options, SpiLink};
//! use sextic::{Bls12_381, Error};
//!
//! fn check(spi: impl SpiDevice, key: &[u8], signature: &[u8]) -> Result<(), Error> {
//!     let mut link = SpiLink::new(spi);
//!     let ctx = &mut link.context::<Bls12_381>(Options::default())?;
//!     PublicKey::decode(ctx, Pop, key)?.verify(ctx, b"open the door", signature)
//! }
//! # }
//! ```
//!
//! Making that context sets the accelerator up, so keep it for many operations.

use core::ffi::c_void;
use core::{fmt, slice};

use embedded_hal::spi::SpiDevice;

use crate::error::literal;
use crate::memory::Wiped;
use crate::sys::{self, Plain};
use crate::{Context, Curve, Error};

/// How a context uses its accelerator. The default is the safe choice in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options(usize);

impl Options {
    /// Return the accelerator's error, instead of finishing in software.
    #[must_use]
    pub const fn require_accelerator(self) -> Self {
        Self(self.0 | sys::SX_REQUIRE_ACCELERATOR)
    }

    /// Let secret operands cross the link, which carries them in the clear.
    #[must_use]
    pub const fn trust_link(self) -> Self {
        Self(self.0 | sys::SX_TRUST_LINK)
    }
}

/// The device, and 1 KB of buffers for it. Keep it in RAM that the bus's DMA can reach.
pub struct SpiLink<D> {
    device: D,
    // These point at each other and at the device. Each use ties them anew, so this may move.
    link: Wiped<sys::sx_link>, // a trusted link's buffers may hold secrets
    transport: sys::sx_transport,
}

// SAFETY: its pointers are followed only while it is borrowed mutably, and lead into itself.
unsafe impl<D: Send> Send for SpiLink<D> {}

impl<D: SpiDevice> SpiLink<D> {
    /// It sends nothing yet.
    pub const fn new(device: D) -> Self {
        Self { device, link: Wiped(Plain::ZERO), transport: Plain::ZERO }
    }

    /// A context that computes on the accelerator. If none answers, or it fails later, operations
    /// finish in software and [`Context::fallback_reason`] says why.
    ///
    /// This resets the accelerator and stores its programs, so keep the context for many operations.
    pub fn context<C: Curve>(&mut self, options: Options) -> Result<Context<C, &mut Self>, Error> {
        let this = self.tie();
        // SAFETY: the context holds the only borrow of this, which can thus neither move nor go.
        unsafe { Context::start(&raw const (*this).transport, options.0) }
    }

    /// Sends about 4 KB of patterns each way, to find a fault in the wiring.
    pub fn test(&mut self) -> Result<(), Fault> {
        let this = self.tie();
        // SAFETY: it is tied, and borrowed until this returns.
        match unsafe { sys::sx_link_test(&raw mut (*this).link.0) } {
            sys::SX_LINK_OK => Ok(()),
            fault => Err(Fault(fault)),
        }
    }

    /// Gives the device back.
    pub fn release(self) -> D {
        self.device
    }

    /// Until the borrow ends, use only the pointer: another reference would invalidate C's.
    fn tie(&mut self) -> *mut Self {
        let this = &raw mut *self;
        // SAFETY: all are fields of this, and the device has the callback's type.
        unsafe {
            let (transport, link) = (&raw mut (*this).transport, &raw mut (*this).link.0);
            sys::sx_transport_spi(
                transport,
                link,
                Some(transfer::<D>),
                (&raw mut (*this).device).cast(),
            );
        }
        this
    }
}

// A panic cannot unwind through C: it aborts here.
unsafe extern "C" fn transfer<D: SpiDevice>(
    device: *mut c_void,
    out: *const u8,
    into: *mut u8,
    count: usize,
) -> bool {
    // SAFETY: `device` is that of tie(), and the others are the link's two buffers, which it zeroed.
    let (device, out, into) = unsafe {
        (
            &mut *device.cast::<D>(),
            slice::from_raw_parts(out, count),
            slice::from_raw_parts_mut(into, count),
        )
    };
    device.transfer(into, out).is_ok()
}

/// What [`SpiLink::test`] found. `Display` names the fault and what to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault(sys::sx_link_fault);

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: each fault has a literal.
        f.pad(unsafe { literal(sys::sx_link_fault_text(self.0)) })
    }
}

impl core::error::Error for Fault {}
