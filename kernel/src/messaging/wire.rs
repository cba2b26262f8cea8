//! From a message's frames to a request that is known to be signed and new. It does no I/O.

use std::collections::HashSet;
use std::fmt;

use bytes::Bytes;
use chrono::{DateTime, FixedOffset};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub use super::signing::Signer;

/// The frame between a message's routing identities and its signature.
pub const DELIMITER: &[u8] = b"<IDS|MSG>";

#[derive(Clone, Debug)]
pub struct Request {
    /// Where a reply must be routed.
    pub identities: Vec<Bytes>,
    /// Kept verbatim for `parent_header`, since clients put fields of their own in it.
    pub header: Bytes,
    pub message_type: String,
    /// The client that sent it, and when by that client's own clock, if it says so finely.
    pub sent: Option<(String, DateTime<FixedOffset>)>,
    metadata: Bytes,
    /// Parsed only on demand, so that a request with bad content can still be answered.
    content: Bytes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    MissingFrames,
    WrongSignature,
    Replayed,
    BadHeader,
}

pub struct Decoder {
    signer: Signer,
    /// The start of each signature accepted so far. Only holders of the key can add to it.
    seen: HashSet<[u8; 16]>,
}

impl Decoder {
    pub fn new(signer: Signer) -> Decoder {
        Decoder { signer, seen: HashSet::new() }
    }

    pub fn decode(&mut self, mut frames: Vec<Bytes>) -> Result<Request, Refusal> {
        let delimiter = frames.iter().position(|frame| frame == DELIMITER);
        let body = frames.split_off(delimiter.ok_or(Refusal::MissingFrames)?);
        let [_, signature, header, _parent, metadata, content, ..] = &body[..] else {
            return Err(Refusal::MissingFrames);
        };
        self.authenticate(signature, &body[2..6])?;
        let fields: Value = serde_json::from_slice(header).map_err(|_| Refusal::BadHeader)?;
        let message_type = fields["msg_type"].as_str().ok_or(Refusal::BadHeader)?.to_owned();
        let date = fields["date"].as_str().filter(|date| date.contains('.'));
        let date = date.and_then(|date| DateTime::parse_from_rfc3339(date).ok());
        Ok(Request {
            identities: frames,
            header: header.clone(),
            message_type,
            sent: fields["session"].as_str().map(str::to_owned).zip(date),
            metadata: metadata.clone(),
            content: content.clone(),
        })
    }

    fn authenticate(&mut self, signature: &[u8], parts: &[Bytes]) -> Result<(), Refusal> {
        if !self.signer.is_on() {
            return Ok(());
        }
        // Decoding first means that a change of case cannot disguise a replay.
        let signature = hex::decode(signature).map_err(|_| Refusal::WrongSignature)?;
        match signature.first_chunk() {
            Some(start) if self.signer.verifies(parts, &signature) => {
                if self.seen.insert(*start) {
                    Ok(())
                } else {
                    Err(Refusal::Replayed)
                }
            }
            _ => Err(Refusal::WrongSignature),
        }
    }
}

impl Request {
    pub fn is_cell(&self) -> bool {
        self.message_type == "execute_request"
    }

    /// Whether it comes from an editor, where a person runs the cells, and not from a script.
    pub fn is_from_editor(&self) -> bool {
        serde_json::from_slice::<Value>(&self.metadata).is_ok_and(|it| it.get("cellId").is_some())
    }

    /// The content, with `defaults` for the fields that clients leave out or set to null.
    pub fn content<T: DeserializeOwned>(&self, defaults: Value) -> serde_json::Result<T> {
        parse_with_defaults(&self.content, defaults)
    }
}

pub(crate) fn parse_with_defaults<T: DeserializeOwned>(
    json: &[u8],
    mut defaults: Value,
) -> serde_json::Result<T> {
    let given: Map<String, Value> = serde_json::from_slice(json)?;
    for (key, value) in given.into_iter().filter(|(_, value)| !value.is_null()) {
        defaults[key] = value;
    }
    serde_json::from_value(defaults)
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Refusal::MissingFrames => "some of its frames are missing",
            Refusal::WrongSignature => "its signature is wrong",
            Refusal::Replayed => "it has been sent before",
            Refusal::BadHeader => "its header is not JSON with a msg_type",
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn signer(key: &str) -> Signer {
        Signer::new("hmac-sha256", key.as_bytes()).unwrap()
    }

    fn message(key: &str, header: &'static str) -> Vec<Bytes> {
        let parts = [header, "{}", "{}", r#"{"a": 1, "b": null}"#].map(Bytes::from);
        let envelope = ["client".into(), DELIMITER.into(), signer(key).sign(&parts).into()];
        envelope.into_iter().chain(parts).collect()
    }

    const HEADER: &str = r#"{"msg_type": "x_request",  "mine": 1}"#;

    #[test]
    fn a_signed_message_keeps_its_header_and_gains_defaults() {
        let request = Decoder::new(signer("k")).decode(message("k", HEADER)).unwrap();
        assert_eq!((&*request.message_type, &*request.header), ("x_request", HEADER.as_bytes()));
        assert_eq!(request.identities, ["client"]);
        let content: Value = request.content(json!({"a": 0, "b": 2, "c": 3})).unwrap();
        assert_eq!(content, json!({"a": 1, "b": 2, "c": 3}));
    }

    #[test]
    fn each_kind_of_bad_message_is_refused() {
        let mut decoder = Decoder::new(signer("k"));
        let mut refusal = |frames| decoder.decode(frames).err();
        let good = message("k", HEADER);
        for length in 0..good.len() {
            assert_eq!(refusal(good[..length].to_vec()), Some(Refusal::MissingFrames));
        }
        for part in 2..good.len() {
            let mut changed = good.clone();
            changed[part] = changed[part].slice(2..);
            assert_eq!(refusal(changed), Some(Refusal::WrongSignature));
        }
        assert_eq!(refusal(message("", HEADER)), Some(Refusal::WrongSignature));
        assert_eq!(refusal(message("other", HEADER)), Some(Refusal::WrongSignature));
        assert_eq!(refusal(message("k", "[]")), Some(Refusal::BadHeader));

        let mut upper_case = good.clone();
        upper_case[2] = good[2].to_ascii_uppercase().into();
        assert_eq!(refusal(good.clone()), None);
        assert_eq!(refusal(good), Some(Refusal::Replayed));
        assert_eq!(refusal(upper_case), Some(Refusal::Replayed));
    }
}
