//! Assembles a compute shader from GLSL files and from Rust's constants and structs, and runs it.

use std::fmt::{Display, Write};

use super::{Device, NoGpu, Storage};

const WORKGROUP_SIZE: usize = 64;
/// A dispatch may have only 65,535 workgroups a side.
const GROUPS_IN_ROW: usize = 1 << 10;

/// Declares a struct for Rust and for GLSL from one list of fields.
macro_rules! shared_struct {
    ($name:ident { $($(#[$doc:meta])* $visibility:vis $field:ident: $kind:ty),* $(,)? }) => {
        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        pub struct $name { $($(#[$doc])* $visibility $field: $kind,)* }

        impl $crate::iterate::gpu::Glsl for $name {
            const NAME: &str = stringify!($name);
            const FIELDS: &[(&str, &str, usize)] = &[$((
                stringify!($field),
                <$kind as $crate::iterate::gpu::Glsl>::NAME,
                std::mem::offset_of!($name, $field),
            ),)*];
        }
    };
}
pub(crate) use shared_struct;

pub trait Glsl {
    const NAME: &str;
    /// Of a struct: each field's name, its type in GLSL and its offset. Tests have naga lay them out too.
    const FIELDS: &[(&str, &str, usize)] = &[];
}

macro_rules! names {
    ($($kind:ty = $name:literal),*) => { $(impl Glsl for $kind { const NAME: &str = $name; })* };
}
names!(u32 = "uint", i32 = "int", f32 = "float");
names!([i32; 2] = "ivec2", [u32; 2] = "uvec2", [u32; 4] = "uvec4", [f32; 2] = "vec2", [f32; 4] = "vec4");

/// As `shaders/compute/count.glsl` takes it.
pub fn count_words(count: u64) -> [u32; 2] {
    [count as u32, (count >> 32) as u32]
}

/// An escape time, which one float32 would round.
pub fn count_and_rest(time: f64) -> ([u32; 2], f32) {
    (count_words(time as u64), (time - time as u64 as f64) as f32)
}

/// A shader's text, in the order in which it is added.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Source(String);

impl Source {
    pub fn new() -> Self {
        Self("#version 450\n".into())
            .define("WORKGROUP_SIZE", WORKGROUP_SIZE)
            .whole("THREADS_IN_ROW", (GROUPS_IN_ROW * WORKGROUP_SIZE) as u32)
            .text(include_str!("../../../../../shaders/compute/thread.glsl"))
    }

    pub fn text(mut self, text: &str) -> Self {
        self.0.push_str(text);
        self
    }

    pub fn define(mut self, name: &str, value: impl Display) -> Self {
        writeln!(self.0, "#define {name} {value}").ok();
        self
    }

    pub fn whole(self, name: &str, value: u32) -> Self {
        self.define(name, format_args!("{value}u"))
    }

    pub fn float(self, name: &str, value: impl Into<f64>) -> Self {
        self.define(name, format_args!("{:e}", value.into()))
    }

    /// Defines `NAME_MEMBERS`.
    pub fn members<T: Glsl>(self) -> Self {
        let members: String = T::FIELDS.iter().map(|(name, kind, _)| format!("{kind} {name}; ")).collect();
        self.define(&format!("{}_MEMBERS", T::NAME.to_uppercase()), members)
    }
}

#[derive(Clone)]
pub struct Kernel(wgpu::ComputePipeline);

impl Kernel {
    pub(super) fn new(Device { device, .. }: &Device, source: &Source) -> Self {
        let (shader, stage) = (source.0.as_str().into(), wgpu::naga::ShaderStage::Compute);
        let source = wgpu::ShaderSource::Glsl { shader, stage, defines: &[] };
        Self(device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        }))
    }

    /// Starts at least `threads` threads, and does not wait for them. `buffers` are its bindings from 0 up.
    pub fn run(&self, device: &Device, threads: usize, buffers: &[&Storage]) -> Result<(), NoGpu> {
        device.check()?;
        let entries: Vec<_> = (buffers.iter().zip(0..))
            .map(|(storage, binding)| wgpu::BindGroupEntry { binding, resource: storage.buffer.as_entire_binding() })
            .collect();
        let layout = &self.0.get_bind_group_layout(0);
        let bound =
            device.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries });
        let groups = threads.div_ceil(WORKGROUP_SIZE);
        let submitted = device.submit(|commands| {
            let mut pass = commands.begin_compute_pass(&Default::default());
            pass.set_pipeline(&self.0);
            pass.set_bind_group(0, &bound, &[]);
            pass.dispatch_workgroups(groups.min(GROUPS_IN_ROW) as u32, groups.div_ceil(GROUPS_IN_ROW) as u32, 1);
        });
        submitted.map(drop)
    }
}

#[cfg(test)]
mod checks {
    use naga::back::{hlsl, msl};
    use naga::front::glsl::Frontend;
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    use super::*;

    impl Source {
        fn module(&self) -> naga::Module {
            let module = Frontend::default().parse(&naga::ShaderStage::Compute.into(), &self.0);
            module.unwrap_or_else(|errors| panic!("{}", errors.emit_to_string(&self.0)))
        }

        /// A struct's offsets and size, as the device sees them.
        pub fn layout(&self, name: &str) -> (Vec<usize>, usize) {
            let module = self.module();
            // naga lays a struct out as std140 where it is declared, and again for the buffer that holds it.
            let kind = module.types.iter().rfind(|(_, kind)| kind.name.as_deref() == Some(name)).unwrap().1;
            let naga::TypeInner::Struct { members, span } = &kind.inner else { panic!("{name} is no struct") };
            (members.iter().map(|member| member.offset as usize).collect(), *span as usize)
        }

        pub fn assert_lays_out<T: Glsl>(&self) {
            let offsets = T::FIELDS.iter().map(|field| field.2).collect();
            assert_eq!(self.layout(T::NAME), (offsets, size_of::<T>()), "{}", T::NAME);
        }

        pub fn assert_translates_to_metal_and_hlsl(&self, with_f64: bool) {
            let (module, mut text) = (self.module(), String::new());
            let capabilities = if with_f64 { Capabilities::FLOAT64 } else { Capabilities::empty() };
            let info = Validator::new(ValidationFlags::all(), capabilities).validate(&module).unwrap();
            hlsl::Writer::new(&mut text, &Default::default(), &Default::default()).write(&module, &info, None).unwrap();
            assert!(text.contains("[numthreads(64, 1, 1)]"));
            // Metal has no f64.
            if !with_f64 {
                let (text, _) = msl::write_string(&module, &info, &Default::default(), &Default::default()).unwrap();
                assert!(text.contains("kernel void"));
            }
        }
    }
}
