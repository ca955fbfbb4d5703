use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use glam::{Quat, Vec3};
use textfile::{Diagnostics, Spanned, TextFile};

/// The largest texture that every graphics card is sure to take.
pub(crate) const MAX_PIXELS: u32 = 8192;

/// Gathers every fault in a venue, so that an installer can mend them in one go.
pub(crate) struct Checker<'a> {
    file: &'a TextFile,
    faults: Diagnostics,
}

impl<'a> Checker<'a> {
    pub fn new(file: &'a TextFile) -> Self {
        Self { file, faults: Diagnostics::default() }
    }

    pub fn refuse(&mut self, span: Range<usize>, cause: impl Into<String>) {
        self.faults.push_at(self.file, span, cause);
    }

    /// NaN is in no range.
    pub fn within<T: Copy + Display + PartialOrd>(
        &mut self,
        key: &str,
        written: &Spanned<T>,
        range: RangeInclusive<T>,
    ) -> T {
        let value = *written.get_ref();
        if !range.contains(&value) {
            self.refuse(
                written.span(),
                format!("`{key}` must be from {} to {}, not {value}", range.start(), range.end()),
            );
        }
        value
    }

    /// Zero if it is left out. A full turn either way is accepted, since plans often count from 0 to 360.
    pub fn azimuth(&mut self, written: Option<&Spanned<f32>>) -> f32 {
        written.map_or(0.0, |angle| self.within("azimuth-deg", angle, -360.0..=360.0))
    }

    /// Zero if it is left out.
    pub fn elevation(&mut self, written: Option<&Spanned<f32>>) -> f32 {
        written.map_or(0.0, |angle| self.within("elevation-deg", angle, -90.0..=90.0))
    }

    pub fn turn(
        &mut self,
        azimuth: Option<&Spanned<f32>>,
        elevation: Option<&Spanned<f32>>,
        roll: Option<&Spanned<f32>>,
    ) -> Quat {
        let roll_deg = roll.map_or(0.0, |angle| self.within("roll-deg", angle, -360.0..=360.0));
        crate::turn_of(self.azimuth(azimuth), self.elevation(elevation), roll_deg)
    }

    pub fn numbers<const N: usize>(
        &mut self,
        key: &str,
        written: &Spanned<Vec<f32>>,
        range: RangeInclusive<f32>,
    ) -> [f32; N] {
        let Ok(numbers) = <[f32; N]>::try_from(&written.get_ref()[..]) else {
            self.refuse(written.span(), format!("`{key}` takes {N} numbers here, not {}", written.get_ref().len()));
            return [*range.end(); N];
        };
        numbers.map(|number| self.within(key, &Spanned::new(written.span(), number), range.clone()))
    }

    pub fn position(&mut self, written: &Spanned<Vec<f32>>) -> Vec3 {
        self.numbers::<3>("position", written, -100.0..=100.0).into()
    }

    pub fn length(&mut self, key: &str, written: &Spanned<f32>) -> f32 {
        let metres = *written.get_ref();
        if !(0.05..=100.0).contains(&metres) {
            self.refuse(written.span(), format!("`{key}` must be from 0.05 to 100 metres, not {metres}"));
        }
        metres
    }

    pub fn pixels(&mut self, key: &str, written: &Spanned<u32>) -> u32 {
        self.within(key, written, 16..=MAX_PIXELS)
    }

    /// Refuses a name that comes twice, and the first that is too many.
    pub fn list<'b>(&mut self, what: &str, names: impl Iterator<Item = &'b Spanned<String>>, most: usize) {
        let names: Vec<_> = names.take(most + 1).collect();
        for (index, name) in names.iter().enumerate() {
            if index == most {
                self.refuse(name.span(), format!("a venue has at most {most} {what}s"));
            } else if names[..index].iter().any(|earlier| earlier.get_ref() == name.get_ref()) {
                self.refuse(name.span(), format!("there is already a {what} named `{}`", name.get_ref()));
            }
        }
    }

    pub fn name(&mut self, key: &str, written: &Spanned<String>) -> String {
        if written.get_ref().trim().is_empty() {
            self.refuse(written.span(), format!("`{key}` is empty"));
        } else if written.get_ref().contains(char::is_control) {
            self.refuse(written.span(), format!("`{key}` holds a control character"));
        }
        written.get_ref().clone()
    }

    pub fn finish<T>(self, value: T) -> Result<T, Diagnostics> {
        self.faults.or_value(value)
    }
}
