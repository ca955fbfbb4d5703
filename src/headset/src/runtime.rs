//! Finding the runtime and its headset.

use glam::{Quat, Vec3};
use openxr as xr;
use protocol::Pose;

use crate::error::{HeadsetError, Result};

pub(crate) const STEREO: xr::ViewConfigurationType = xr::ViewConfigurationType::PRIMARY_STEREO;

pub(crate) struct Runtime {
    pub instance: xr::Instance,
    pub system: xr::SystemId,
}

impl Runtime {
    pub fn find() -> Result<Self> {
        #[allow(unsafe_code)]
        // SAFETY: the library of this name is the system's OpenXR loader, which conforms to the specification.
        let entry = unsafe { xr::Entry::load(&()) }.map_err(|_| HeadsetError::NoRuntime)?;
        let offered = entry.enumerate_extensions().map_err(|_| HeadsetError::NoRuntime)?;
        if !offered.khr_vulkan_enable2 {
            return Err(HeadsetError::Lacks("XR_KHR_vulkan_enable2"));
        }
        let mut wanted = xr::ExtensionSet::default();
        wanted.khr_vulkan_enable2 = true;
        wanted.khr_composition_layer_depth = offered.khr_composition_layer_depth;
        wanted.ext_local_floor = offered.ext_local_floor;
        wanted.ext_user_presence = offered.ext_user_presence;
        let application = xr::ApplicationInfo {
            application_name: "Cyclorama",
            application_version: 0,
            engine_name: "Cyclorama",
            engine_version: 0,
            api_version: xr::Version::new(1, 0, 0),
        };
        let instance = entry.create_instance(&application, &wanted, &[], &()).map_err(|result| match result {
            // Some runtimes say no more than this when their service is down.
            xr::sys::Result::ERROR_RUNTIME_FAILURE => HeadsetError::NotRunning,
            other => other.into(),
        })?;
        let system = instance.system(xr::FormFactor::HEAD_MOUNTED_DISPLAY)?;
        Ok(Self { instance, system })
    }

    pub fn describe(&self) -> Result<String> {
        let (headset, runtime) = (self.instance.system_properties(self.system)?, self.instance.properties()?);
        Ok(format!("{}, through {} {}", headset.system_name, runtime.runtime_name, runtime.runtime_version))
    }

    /// Of each eye's picture.
    pub fn picture_size(&self, scale: f32, largest_side: u32) -> Result<[u32; 2]> {
        let views = self.instance.enumerate_view_configuration_views(self.system, STEREO)?;
        let view = views.first().ok_or(HeadsetError::Lacks("stereo views"))?;
        let side = |recommended: u32, most: u32| ((recommended as f32 * scale) as u32).min(most).min(largest_side);
        let width = side(view.recommended_image_rect_width, view.max_image_rect_width);
        Ok([width.max(16), side(view.recommended_image_rect_height, view.max_image_rect_height).max(16)])
    }
}

pub(crate) fn pose_of(xr::Posef { orientation, position }: xr::Posef) -> Pose {
    let turn = Quat::from_xyzw(orientation.x, orientation.y, orientation.z, orientation.w);
    Pose { position: Vec3::new(position.x, position.y, position.z), turn: turn.normalize() }
}
