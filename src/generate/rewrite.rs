//! Edits that several edges and faults share.

use super::draft::{Draft, Id};
use crate::format::{Load, ResourceKind, Role, Store, Technique, limits};
use crate::package::{Extent, Flag, PassField, Record, Resource, Stage};

pub(super) fn pixel() -> Resource {
    Resource { width: 1, height: 1, ..Resource::default() }
}

pub(super) fn buffer() -> Resource {
    Resource { kind: ResourceKind::Buffer, width: limits::BUFFER_ALIGNMENT, ..pixel() }
}

/// An identifier of this length.
pub(super) fn name_of(length: usize) -> String {
    "Za_9".chars().cycle().take(length).collect()
}

impl<'p> Draft<'p, '_> {
    /// Puts a copy after the pass at hand, and goes on with the copy.
    pub fn repeat_pass(&mut self) {
        let copy = self.pass().clone();
        self.at += 1;
        self.insert_pass(self.at, copy);
    }

    /// Gives the pass at hand another load or store: its word becomes 1 if it was 0, and otherwise 0.
    pub fn flip(&mut self, action: PassField) {
        let other = self.pass().word(action) == 0;
        self.pass().set_word(action, other.into());
    }

    /// Makes the pass at hand draw depth alone, and its camera show that.
    pub fn draw_depth_only(&mut self) -> Option<()> {
        let pass = self.pass();
        (pass.technique, pass.color_load, pass.color_store) = (Technique::DEPTH_ONLY, Load::Discard, Store::Discard);
        let (camera, color, depth) = (pass.camera?, pass.color.take(), pass.depth);
        self.resource_mut(color)?.is_exported = Flag::NO;
        self.resource_mut(depth)?.is_exported = Flag::YES;
        self.cameras.get_mut(camera.index())?.target = depth;
        self.add_pair(Technique::DEPTH_ONLY);
        Some(())
    }

    /// Adds a colour and its depth, and gives the depth.
    pub fn add_small_depth(&mut self) -> Id {
        let color = self.add_small_color();
        self.add_depth(color)
    }

    pub fn add_surface(&mut self) -> Id {
        self.add_resource(Resource { is_surface: Flag::YES, ..pixel() })
    }

    pub fn resize_images(&mut self, size: Extent) {
        for image in self.resources.iter_mut().filter(|resource| resource.kind != ResourceKind::Buffer) {
            (image.width, image.height) = (size.width, size.height);
        }
    }

    /// Edits a role's stage on every target and remakes its artifact. It gives up if there is none.
    pub fn edit_role(&mut self, role: Role, edit: impl Fn(&mut Stage<'p>)) -> Option<()> {
        self.first_stage(role)?;
        for stage in self.stages.iter_mut().filter(|stage| stage.role == role) {
            edit(stage);
            stage.artifact = super::shader::artifact(stage).into();
        }
        Some(())
    }

    /// Turns the main kernel into another form.
    pub fn use_kernel(&mut self, form: Role) {
        let kernels = self.stages.iter_mut().filter(|stage| Role::MAIN_KERNELS.contains(&stage.role));
        kernels.for_each(|stage| stage.role = form);
        self.fill_implied();
    }

    pub fn remove_kernel(&mut self) {
        self.remove_roles(&Role::MAIN_KERNELS);
        self.remove_roles(&[Role::RAY_IMAGE_VERTEX, Role::RAY_IMAGE_FRAGMENT]);
    }

    /// Removes a role from one of its targets.
    pub fn remove_one(&mut self, role: Role) -> Option<()> {
        let (index, _) = self.first_stage(role)?;
        self.stages.remove(index);
        Some(())
    }
}
