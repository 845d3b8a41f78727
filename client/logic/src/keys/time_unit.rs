//! Times in milliseconds or frames, to the microsecond. There are no floats here, whose parsing and formatting
//! would add a tenth to the page's download.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeUnit {
    Milliseconds,
    Frames,
}

impl TimeUnit {
    pub const ALL: [Self; 2] = [Self::Milliseconds, Self::Frames];

    fn per_second(self) -> u64 {
        [1000, 60][self as usize]
    }

    /// The time of so many thousandths of this unit.
    pub fn time(self, thousandths: u32) -> Duration {
        Duration::from_micros(rounded(1000 * u64::from(thousandths), self.per_second()))
    }

    pub fn thousandths(self, time: Duration) -> u32 {
        rounded(time.as_micros() as u64 * self.per_second(), 1000) as u32
    }

    /// Reads `91.7`, `91,7 ms`, `5.5f` or `5.5 frames`. A bare number is in this unit.
    pub fn read(self, typed: &str) -> Option<Duration> {
        let typed = typed.trim_ascii().to_ascii_lowercase();
        let number = typed.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
        let unit = match &typed[number.len()..] {
            "" => self,
            "ms" => Self::Milliseconds,
            "f" | "frame" | "frames" => Self::Frames,
            _ => return None,
        };
        let number = number.trim_ascii();
        let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((number, ""));
        let mut digits = whole.bytes().chain(fraction.bytes()).peekable();
        digits.peek()?;
        digits.all(|digit| digit.is_ascii_digit()).then_some(())?;
        Some(unit.time(format!("{whole}{fraction:0<3.3}").parse().ok()?))
    }

    /// Writes a time to a tenth of a millisecond or a hundredth of a frame.
    pub fn write(self, time: Duration) -> String {
        let (step, name) = [(100, "ms"), (10, "f")][self as usize];
        let thousandths = rounded(self.thousandths(time).into(), step) * step;
        let number = format!("{}.{:03}", thousandths / 1000, thousandths % 1000);
        format!("{} {name}", number.trim_end_matches('0').trim_end_matches('.'))
    }

    /// The next whole millisecond or tenth of a frame, upwards or downwards.
    pub fn stepped(self, time: Duration, step: i8) -> Duration {
        let size = [1000, 100][self as usize];
        let steps = self.thousandths(time);
        let from = if step < 0 { steps.div_ceil(size) } else { steps / size };
        self.time(from.saturating_add_signed(step.into()) * size)
    }
}

fn rounded(dividend: u64, divisor: u64) -> u64 {
    (dividend + divisor / 2) / divisor
}

#[cfg(test)]
mod tests {
    use super::TimeUnit::*;
    use super::*;

    #[test]
    fn a_time_is_read_as_people_type_it() {
        let micros = |typed| Milliseconds.read(typed).map(|time| time.as_micros());
        let typed = ["91.7", " 91,70 MS ", "5.5f", "5.5 frames", ".5", "7.", "0", "16.66667"];
        assert_eq!(typed.map(micros), [91_700, 91_700, 91_667, 91_667, 500, 7000, 0, 16_666].map(Some));
        assert_eq!(Frames.read("6"), Some(Duration::from_millis(100)));
        assert_eq!(
            ["", ".", "ms", "-1", "+1", "1e3", "1.2.3", "5 s", "1.0001x", "99999999999"].map(micros),
            [None; 10]
        );
    }

    #[test]
    fn every_tenth_of_a_frame_is_shown_as_it_was_typed() {
        for tenths in 0..=600 {
            let typed = format!("{}.{} f", tenths / 10, tenths % 10).replace(".0", "");
            assert_eq!(Frames.write(Frames.read(&typed).unwrap()), typed);
        }
        assert_eq!(Milliseconds.write(Frames.time(5500)), "91.7 ms");
        assert_eq!(Frames.write(Duration::from_millis(167)), "10.02 f");
    }

    #[test]
    fn a_step_ends_on_a_round_number() {
        let step = |unit: TimeUnit, typed, step| unit.write(unit.stepped(unit.read(typed).unwrap(), step));
        assert_eq!([-1, 1].map(|way| step(Milliseconds, "91.7", way)), ["91 ms", "92 ms"]);
        assert_eq!([-1, 1].map(|way| step(Frames, "5.5", way)), ["5.4 f", "5.6 f"]);
        assert_eq!(step(Frames, "0", -1), "0 f");
    }
}
