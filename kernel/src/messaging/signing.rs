//! The HMAC that shows a message to come from someone who can read the connection file.

use anyhow::{Result, bail};
use bytes::Bytes;
use hmac::{Hmac, Mac};
use sha2::{Sha224, Sha256, Sha384, Sha512};

#[derive(Clone)]
pub struct Signer(Scheme);

#[derive(Clone)]
enum Scheme {
    /// An empty key is how a connection file turns signing off.
    Unsigned,
    Sha224(Hmac<Sha224>),
    Sha256(Hmac<Sha256>),
    Sha384(Hmac<Sha384>),
    Sha512(Hmac<Sha512>),
}

/// Evaluates `$signed` with `$mac` fed with all of `$parts`, whichever hash it uses.
macro_rules! with_mac {
    ($signer:expr, $parts:expr, |$mac:ident| $signed:expr, $unsigned:expr) => {
        with_mac!($signer, $parts, $mac, $signed, $unsigned, Sha224 Sha256 Sha384 Sha512)
    };
    ($signer:expr, $parts:expr, $mac:ident, $signed:expr, $unsigned:expr, $($hash:ident)*) => {
        match &$signer.0 {
            Scheme::Unsigned => $unsigned,
            $(Scheme::$hash(keyed) => {
                let $mac = $parts.iter().fold(keyed.clone(), Mac::chain_update);
                $signed
            })*
        }
    };
}

impl Signer {
    pub fn new(scheme: &str, key: &[u8]) -> Result<Signer> {
        Ok(Signer(match scheme {
            _ if key.is_empty() => Scheme::Unsigned,
            "hmac-sha224" => Scheme::Sha224(Mac::new_from_slice(key)?),
            "hmac-sha256" => Scheme::Sha256(Mac::new_from_slice(key)?),
            "hmac-sha384" => Scheme::Sha384(Mac::new_from_slice(key)?),
            "hmac-sha512" => Scheme::Sha512(Mac::new_from_slice(key)?),
            _ => bail!(
                "the signature scheme `{scheme}` is not supported; \
                 use hmac-sha224, hmac-sha256, hmac-sha384 or hmac-sha512"
            ),
        }))
    }

    /// The signature in hexadecimal, as it goes on the wire.
    pub fn sign(&self, parts: &[Bytes]) -> String {
        with_mac!(self, parts, |mac| hex::encode(mac.finalize().into_bytes()), String::new())
    }

    /// Compares in constant time. `signature` is raw bytes, not hexadecimal.
    pub(super) fn verifies(&self, parts: &[Bytes], signature: &[u8]) -> bool {
        with_mac!(self, parts, |mac| mac.verify_slice(signature).is_ok(), true)
    }

    pub(super) fn is_on(&self) -> bool {
        !matches!(self.0, Scheme::Unsigned)
    }
}
