use lurgrt::Target::Dxil;
use lurgrt::format::Role;

use crate::edit::Edit;
use crate::support;

pub fn changed(change: impl FnOnce(&mut Vec<u8>)) -> Edit {
    let edit = Edit::new(support::base("source-color-v42"), Role::RAY_IMAGE_FRAGMENT, Dxil);
    edit.stage(|stage| change(stage.artifact.to_mut()))
}

#[test]
fn the_container_has_its_magic_and_its_size() {
    let changes: [fn(&mut Vec<u8>); 7] = [
        |container| container[0] = b'X',
        |container| container.truncate(4),
        |container| container.truncate(container.len() - 4),
        |container| container.push(0),
        |container| container[28..32].fill(0xff),
        |container| container[32..36].fill(0xff),
        |container| container[40] += 1,
    ];
    for (index, change) in changes.into_iter().enumerate() {
        assert_eq!(changed(change).verdict(), "error[malformed-dxil]", "change {index}");
    }
}

#[test]
fn the_program_is_of_the_roles_kind() {
    const KIND_AT: usize = 46;
    assert_eq!(changed(|container| container[KIND_AT] = 1).verdict(), "error[wrong-shader-stage]");
}
