use openxr as xr;

#[derive(Debug, thiserror::Error)]
pub(crate) enum HeadsetError {
    #[error(
        "no OpenXR runtime was found. Install SteamVR, Meta Horizon Link or Monado, and make it the active runtime. \
         On Debian or Ubuntu, also install libopenxr-loader1."
    )]
    NoRuntime,
    #[error("its OpenXR runtime is not running. Start it, and it will be joined.")]
    NotRunning,
    #[error("the OpenXR runtime sees no headset. Plug it in, and it will be joined.")]
    Unplugged,
    #[error("its OpenXR runtime closed the exercise's picture.")]
    Closed,
    #[error("its OpenXR runtime lacks {0}.")]
    Lacks(&'static str),
    #[error("Vulkan failed: {0}")]
    Vulkan(String),
    #[error("its OpenXR runtime failed: {0}")]
    Runtime(xr::sys::Result),
    #[error(transparent)]
    Render(#[from] render::RenderError),
}

impl From<xr::sys::Result> for HeadsetError {
    fn from(result: xr::sys::Result) -> Self {
        match result {
            xr::sys::Result::ERROR_RUNTIME_UNAVAILABLE | xr::sys::Result::ERROR_INSTANCE_LOST => Self::NotRunning,
            xr::sys::Result::ERROR_FORM_FACTOR_UNAVAILABLE | xr::sys::Result::ERROR_SESSION_LOST => Self::Unplugged,
            other => Self::Runtime(other),
        }
    }
}

pub(crate) type Result<T> = std::result::Result<T, HeadsetError>;
