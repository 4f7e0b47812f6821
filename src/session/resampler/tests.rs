use std::f64::consts::TAU;

use super::*;
use crate::chips::ay38910::{Ay38910, Step};
use crate::clock::TStates;

const RATE: usize = 48_000;
const SECOND: TStates = TStates::from_secs(1);

fn steps_of(registers: &[(u8, u8)], until: TStates) -> Vec<Step> {
    let (mut chip, mut steps) = (Ay38910::default(), Vec::new());
    for &(register, value) in registers {
        chip.select(register);
        chip.write(TStates::ZERO, value, Some(&mut steps));
    }
    chip.catch_up(until, Some(&mut steps));
    steps
}

fn samples_of(registers: &[(u8, u8)], until: TStates) -> Vec<f32> {
    let mut samples = Vec::new();
    Resampler::new(RATE as u32).render(
        TStates::ZERO..until,
        &steps_of(registers, until),
        &mut samples,
    );
    samples
}

fn tone(period: u8) -> [(u8, u8); 3] {
    [(0, period), (7, 0x3E), (8, 15)]
}

/// The amplitude of one frequency that fits the samples a whole number of times.
fn amplitude(samples: &[f32], hertz: usize) -> f64 {
    let part = |wave: fn(f64) -> f64| -> f64 {
        let angle = |n: usize| TAU * (n * hertz) as f64 / RATE as f64;
        samples
            .iter()
            .enumerate()
            .map(|(n, &sample)| f64::from(sample) * wave(angle(n)))
            .sum()
    };
    2.0 * part(f64::sin).hypot(part(f64::cos)) / samples.len() as f64
}

fn peak(samples: &[f32]) -> f32 {
    samples
        .iter()
        .fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn period_250_is_500_hertz() {
    let samples = samples_of(&tone(250), SECOND * 2);
    let rises = samples[RATE..]
        .windows(2)
        .filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0);
    assert_eq!(rises.count(), 500);
}

#[test]
fn a_5_khz_square_keeps_its_third_harmonic_and_has_no_alias_above_minus_80_db() {
    let samples = &samples_of(&tone(25), SECOND)[RATE / 2..];
    let fundamental = amplitude(samples, 5000);
    assert!((amplitude(samples, 15_000) * 3.0 / fundamental - 1.0).abs() < 0.01);
    // Every alias of a harmonic of 5 kHz falls on a whole number of kilohertz.
    for hertz in (1000..24_000)
        .step_by(1000)
        .filter(|hertz| ![5000, 15_000].contains(hertz))
    {
        let decibels = 20.0 * (amplitude(samples, hertz) / fundamental).log10();
        assert!(decibels < -80.0, "{decibels:.0} dB at {hertz} Hz");
    }
}

#[test]
fn an_envelope_falls_through_the_measured_levels_and_ends_on_time() {
    // Period 3125 makes each step 25 ms.
    let registers = [
        (0, 25),
        (7, 0x3E),
        (8, 0x10),
        (11, 0x35),
        (12, 0x0C),
        (13, 0),
    ];
    let samples = samples_of(&registers, SECOND);
    let steps: Vec<_> = samples
        .chunks(RATE / 40)
        .map(|step| amplitude(&step[240..], 5000))
        .collect();
    for (step, measured) in [(1, 2.0), (7, 18.6), (14, 37.3)] {
        let decibels = 20.0 * (steps[0] / steps[step]).log10();
        assert!(
            (decibels - measured).abs() < 0.2,
            "step {step} is {decibels:.1} dB down"
        );
    }
    assert!(steps[15] < steps[14] / 100.0);
}

#[test]
fn a_steady_level_fades_to_silence() {
    let samples = samples_of(&[(7, 0x3F), (8, 15), (9, 15), (10, 15)], SECOND);
    assert!((0.8..1.0).contains(&peak(&samples)));
    assert_eq!(peak(&samples[RATE / 2..]), 0.0);
}

#[test]
fn short_spans_join_into_the_same_sound_even_if_the_clock_jumps() {
    let steps = steps_of(&tone(99), SECOND);
    let (mut resampler, mut joined) = (Resampler::new(RATE as u32), Vec::new());
    let length = 79_746;
    for n in 0..50 {
        let (start, jumped) = (TStates(n * length), SECOND * (n % 7));
        let in_span = steps.iter().filter(|step| step.at.0 / length == n);
        let moved: Vec<_> = in_span
            .map(|step| Step {
                at: step.at - start + jumped,
                ..*step
            })
            .collect();
        resampler.render(jumped..jumped + TStates(length), &moved, &mut joined);
    }
    assert_eq!(joined.len(), 47_847);
    let whole = samples_of(&tone(99), SECOND);
    assert!(
        joined
            .iter()
            .zip(whole)
            .all(|(joined, whole)| (joined - whole).abs() < 1e-4)
    );
}
