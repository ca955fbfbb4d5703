//! A wgpu device on the Vulkan device that the runtime makes, so that both can use the same images.

use std::ffi::{CStr, c_char};

use ash::vk::{self, Handle};
use openxr as xr;
use render::Gpu;
use wgpu::hal;

use crate::error::{HeadsetError, Result};
use crate::runtime::Runtime;

type Vulkan = hal::api::Vulkan;
type Opened = (Gpu, xr::Session<xr::Vulkan>, xr::FrameWaiter, xr::FrameStream<xr::Vulkan>);

fn failed(cause: impl ToString) -> HeadsetError {
    HeadsetError::Vulkan(cause.to_string())
}

fn pointers(names: &[&CStr]) -> Vec<*const c_char> {
    names.iter().map(|name| name.as_ptr()).collect()
}

#[allow(unsafe_code)]
pub(crate) fn open_session(runtime: &Runtime) -> Result<Opened> {
    // SAFETY: the library is the system's Vulkan loader.
    let entry = unsafe { ash::Entry::load() }.map_err(failed)?;
    // SAFETY: both are the type of `vkGetInstanceProcAddr`, as two crates declare it.
    let find_function = unsafe {
        std::mem::transmute::<vk::PFN_vkGetInstanceProcAddr, xr::sys::platform::VkGetInstanceProcAddr>(
            entry.static_fn().get_instance_proc_addr,
        )
    };
    let instance = create_instance(runtime, entry, find_function)?;
    let raw_instance = instance.shared_instance().raw_instance().clone();
    // SAFETY: the instance is live, and was made by this runtime.
    let physical =
        unsafe { runtime.instance.vulkan_graphics_device(runtime.system, raw_instance.handle().as_raw() as _) };
    let physical = vk::PhysicalDevice::from_raw(physical? as _);
    let exposed = instance.expose_adapter(physical).ok_or_else(|| failed("the headset's graphics card is too old"))?;
    // SAFETY: wgpu now owns the instance, and the adapter was exposed by it.
    let adapter = unsafe { wgpu::Instance::from_hal::<Vulkan>(instance).create_adapter_from_hal(exposed) };

    // SAFETY: the physical device is the instance's own.
    let families = unsafe { raw_instance.get_physical_device_queue_family_properties(physical) };
    let needed = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
    let family = families.iter().position(|family| family.queue_flags.contains(needed));
    let queue_family_index = family.ok_or_else(|| failed("the headset's graphics card cannot draw"))? as u32;
    let (gpu, device) = create_device(runtime, adapter, queue_family_index, find_function)?;

    let binding = xr::vulkan::SessionCreateInfo {
        instance: raw_instance.handle().as_raw() as _,
        physical_device: physical.as_raw() as _,
        device: device.as_raw() as _,
        queue_family_index,
        queue_index: 0,
    };
    // SAFETY: the handles were made as the runtime asked, and the guard keeps them until the session is destroyed.
    let (session, waiter, stream) =
        unsafe { runtime.instance.create_session_with_guard(runtime.system, &binding, Box::new(gpu.clone())) }?;
    Ok((gpu, session, waiter, stream))
}

#[allow(unsafe_code)]
fn create_instance(
    runtime: &Runtime,
    entry: ash::Entry,
    find_function: xr::sys::platform::VkGetInstanceProcAddr,
) -> Result<hal::vulkan::Instance> {
    // The specification demands this call before a session is made. A later minor version than it names is allowed.
    if runtime.instance.graphics_requirements::<xr::Vulkan>(runtime.system)?.min_api_version_supported
        > xr::Version::new(1, 3, u32::MAX)
    {
        return Err(HeadsetError::Lacks("support for Vulkan 1.3"));
    }
    let (version, flags) = (vk::API_VERSION_1_3, wgpu::InstanceFlags::empty());
    let extensions = hal::vulkan::Instance::desired_extensions(&entry, version, flags).map_err(failed)?;
    let (names, application) = (pointers(&extensions), vk::ApplicationInfo::default().api_version(version));
    let info = vk::InstanceCreateInfo::default().application_info(&application).enabled_extension_names(&names);
    // SAFETY: `info` and all that it points to outlive the call.
    let made =
        unsafe { runtime.instance.create_vulkan_instance(runtime.system, find_function, (&raw const info).cast()) };
    let handle = vk::Instance::from_raw(made?.map_err(|code| failed(vk::Result::from_raw(code)))? as _);
    // SAFETY: the instance was just made from this entry, with this version and these extensions. Nothing else owns it.
    unsafe {
        let raw = ash::Instance::load(entry.static_fn(), handle);
        let (budget, swapchains) = Default::default();
        hal::vulkan::Instance::from_raw(
            entry, raw, version, 0, None, extensions, flags, budget, false, swapchains, None, None,
        )
    }
    .map_err(failed)
}

#[allow(unsafe_code)]
fn create_device(
    runtime: &Runtime,
    adapter: wgpu::Adapter,
    family: u32,
    find_function: xr::sys::platform::VkGetInstanceProcAddr,
) -> Result<(Gpu, vk::Device)> {
    let (features, limits) = Gpu::needs(&adapter);
    if !features.contains(wgpu::Features::MULTIVIEW) {
        return Err(failed("the headset's graphics card lacks multiview"));
    }
    // SAFETY: nothing is destroyed through the guard.
    let inner = unsafe { adapter.as_hal::<Vulkan>() }.ok_or_else(|| failed("the adapter is not Vulkan's"))?;
    let extensions = inner.required_device_extensions(features);
    let (names, mut enabled) = (pointers(&extensions), inner.physical_device_features(&extensions, features));
    let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
    let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&names);
    let (info, physical) = (enabled.add_to_device_create(info), inner.raw_physical_device().as_raw() as _);
    // SAFETY: the physical device is the runtime's choice, and `info` and all that it points to outlive the call.
    let made = unsafe {
        runtime.instance.create_vulkan_device(runtime.system, find_function, physical, (&raw const info).cast())
    };
    let handle = vk::Device::from_raw(made?.map_err(|code| failed(vk::Result::from_raw(code)))? as _);
    let descriptor =
        wgpu::DeviceDescriptor { required_features: features, required_limits: limits, ..Default::default() };
    // SAFETY: the device was just made from this adapter, with these extensions, features and queue. Nothing else owns it.
    let opened = unsafe {
        let raw = ash::Device::load(inner.shared_instance().raw_instance().fp_v1_0(), handle);
        inner.device_from_raw(
            raw,
            None,
            &extensions,
            features,
            &descriptor.required_limits,
            &descriptor.memory_hints,
            family,
            0,
        )
    };
    drop(inner);
    // SAFETY: it was opened from this adapter, with these features.
    let (device, queue) =
        unsafe { adapter.create_device_from_hal(opened.map_err(failed)?, &descriptor) }.map_err(failed)?;
    Ok((Gpu::adopt(adapter, device, queue), handle))
}

/// The texture must not be used once the image's swapchain is gone, nor while the runtime holds the image.
#[allow(unsafe_code)]
pub(crate) fn wrap_image(
    gpu: &Gpu,
    image: u64,
    descriptor: &wgpu::TextureDescriptor,
    (uses, state): (wgpu::TextureUses, wgpu::TextureUses),
) -> Result<wgpu::Texture> {
    let inner_descriptor = hal::TextureDescriptor {
        label: None,
        size: descriptor.size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: descriptor.dimension,
        format: descriptor.format,
        usage: uses,
        memory_flags: hal::MemoryFlags::empty(),
        texture_binding_view_dimension: None,
        view_formats: Vec::new(),
    };
    // SAFETY: the runtime made the image on this device as described, and hands it over in the layout of `state`.
    // The callback and the external memory tell wgpu to free neither.
    unsafe {
        let device = gpu.device.as_hal::<Vulkan>().ok_or_else(|| failed("the device is not Vulkan's"))?;
        let (image, memory) = (vk::Image::from_raw(image), hal::vulkan::TextureMemory::External);
        let inner = device.texture_from_raw(image, &inner_descriptor, Some(Box::new(|| ())), memory);
        Ok(gpu.device.create_texture_from_hal::<Vulkan>(inner, descriptor, state, true))
    }
}
