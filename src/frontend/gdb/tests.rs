use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::packet::{Decoder, Incoming, LONGEST, frame};
use super::request::{Point, Request};
use crate::debug::Direction;

fn decode(bytes: &[u8]) -> Vec<Incoming> {
    let mut decoder = Decoder::default();
    bytes
        .iter()
        .filter_map(|&byte| decoder.take(byte))
        .collect()
}

#[test]
fn packets_are_framed_with_the_sum_of_their_bytes() {
    assert_eq!(frame("OK"), "$OK#9a");
    let packet = |text: &str| Incoming::Packet(text.into());
    assert_eq!(
        decode(b"+$g#67\x03$p0b#02$g#00$cut$?#3F-"),
        [
            packet("g"),
            Incoming::Interrupt,
            packet("p0b"),
            Incoming::Garbled,
            packet("?"),
            Incoming::Resend
        ]
    );
}

#[test]
fn a_packet_past_the_limit_is_not_kept() {
    let of_length = |length| decode(frame(&"0".repeat(length)).as_bytes());
    assert!(matches!(of_length(LONGEST)[..], [Incoming::Packet(_)]));
    assert_eq!(of_length(LONGEST + 1), [Incoming::Oversized]);
}

#[test]
fn malformed_requests_are_told_from_unknown_ones() {
    for packet in [
        "m10000,1",
        "m100",
        "M100,2:00",
        "G0",
        "Z5,0,1",
        "Z2,100",
        "cxyz",
        "qRcmd,ff",
    ] {
        assert_eq!(Request::parse(packet), None, "{packet}");
    }
    for packet in ["", "vCont?", "X100,0:", "qTStatus", "é"] {
        assert_eq!(Request::parse(packet), Some(Request::Fixed("")), "{packet}");
    }
    assert_eq!(
        Request::parse("Z3,8000,10"),
        Some(Request::Insert(Point::Watch(Direction::Read, 0x8000, 16)))
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_good_packet_gets_through_after_any_noise(noise: Vec<u8>, payload in "[a-zA-Z?][0-9a-f,:=;é]{0,20}") {
        let decoded = decode(&[&noise, frame(&payload).as_bytes()].concat());
        prop_assert_eq!(decoded.last(), Some(&Incoming::Packet(payload.clone())));
        Request::parse(&payload);
    }
}
