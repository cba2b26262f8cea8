//! What a stranger's bytes meet: the frame limit, then the decoder.

#![no_main]

use bytes::Bytes;
use serde_json::{Value, json};
use stackbook::messaging::frame_limit::FrameLimit;
use stackbook::messaging::wire::{DELIMITER, Decoder, Refusal, Signer};

// The first byte is the size of the pieces in which the rest arrives.
libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [piece, stream @ ..] = input else { return };
    check_framing(stream, usize::from(*piece) + 1);
    check_decoding(stream.split(|&byte| byte == b'\n').map(Bytes::copy_from_slice).collect());
});

/// The verdict on a stream does not depend on how the network cuts it up.
fn check_framing(stream: &[u8], piece: usize) {
    let verdict = |piece: usize| {
        let mut limit = FrameLimit::default();
        limit.check(&[0; 64]).expect("a greeting is let through");
        let checked = stream.chunks(piece).try_for_each(|bytes| limit.check(bytes));
        checked.map(|()| limit.unfinished_bytes())
    };
    let whole = verdict(usize::MAX);
    assert_eq!(verdict(piece), whole);
    assert!(whole.unwrap_or_default() <= stream.len());
}

/// Frames are refused as they are. Once they are signed, they are accepted at most once.
fn check_decoding(mut frames: Vec<Bytes>) {
    let signer = Signer::new("hmac-sha256", b"key").expect("the scheme is supported");
    let mut decoder = Decoder::new(signer.clone());
    let unsigned = decoder.decode(frames.clone()).err();

    let delimiter = frames.iter().position(|frame| frame == DELIMITER).unwrap_or(frames.len());
    let Some(parts) = frames.get(delimiter + 2..delimiter + 6) else {
        return assert_eq!(unsigned, Some(Refusal::MissingFrames));
    };
    let signature = signer.sign(parts);
    // The fuzzer watches comparisons, so it can learn a signature.
    if frames[delimiter + 1].eq_ignore_ascii_case(signature.as_bytes()) {
        return;
    }
    assert_eq!(unsigned, Some(Refusal::WrongSignature));

    frames[delimiter + 1] = signature.into();
    match decoder.decode(frames.clone()) {
        Ok(request) => {
            assert_eq!(request.identities, frames[..delimiter]);
            if let Ok(content) = request.content::<Value>(json!({"silent": false})) {
                assert!(!content["silent"].is_null());
            }
        }
        Err(refusal) => assert_eq!(refusal, Refusal::BadHeader),
    }
    assert_eq!(decoder.decode(frames).err(), Some(Refusal::Replayed));
}
