//! The sun and the weather.

use glam::Vec3;
use stage::Stage;

use super::resolver::Resolver;
use crate::raw;

impl Resolver<'_> {
    pub fn daylight(&mut self, setting: &raw::Setting, stage: &mut Stage) {
        (stage.ground, stage.sky) = (setting.ground.unwrap_or(stage.ground), setting.sky);
        let latitude_deg = self.number(setting.latitude.as_ref(), -80.0..=80.0).unwrap_or(45.0);
        match (&setting.sun, &setting.time_of_day) {
            (Some(_), Some(time)) => self.fault(time.span(), "give `sun` or `time-of-day`, not both"),
            (Some(sun), None) => stage.sun = self.position(sun).normalize_or(Vec3::Y),
            (None, Some(time)) => {
                stage.sun = self.parse(time, hours_of).map_or(stage.sun, |hours| sun_at(hours, latitude_deg));
            }
            (None, None) => {}
        }
        let weather = &mut stage.weather;
        weather.visibility = self.number(setting.visibility.as_ref(), 30.0..=100_000.0).unwrap_or(weather.visibility);
        weather.clouds = self.number(setting.clouds.as_ref(), 0.0..=1.0).unwrap_or(weather.clouds);
        weather.wind = setting.wind.as_ref().map_or(weather.wind, |wind| self.position(wind).clamp_length_max(30.0));
    }
}

fn hours_of(text: &str) -> Result<f32, String> {
    let parts = text.split_once(':').and_then(|(hour, minute)| hour.parse::<u8>().ok().zip(minute.parse::<u8>().ok()));
    match parts {
        Some((hour @ 0..24, minute @ 0..60)) => Ok(f32::from(hour) + f32::from(minute) / 60.0),
        _ => Err(format!("expected a time such as \"16:30\", found \"{text}\"")),
    }
}

/// By solar time at an equinox, with north along −Z.
fn sun_at(hours: f32, latitude_deg: f32) -> Vec3 {
    let (west, noonward) = libm::sincosf(((hours - 12.0) * 15.0).to_radians());
    let (south, up) = libm::sincosf(latitude_deg.to_radians());
    Vec3::new(-west, noonward * up, noonward * south)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sun_rises_in_the_east_and_stands_south_at_noon() {
        assert!(sun_at(hours_of("6:00").unwrap(), 44.0).distance(Vec3::X) < 1e-5);
        assert!(sun_at(12.0, 30.0).distance(Vec3::new(0.0, 0.866, 0.5)) < 1e-3);
        assert!(hours_of("24:00").is_err() && hours_of("half four").is_err());
    }
}
