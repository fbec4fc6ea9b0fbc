"""`save` gives nobody access that the old file did not."""

import errno
import os
import stat
import struct

import forehand as fh
import pytest

pytestmark = pytest.mark.skipif(not hasattr(os, "setxattr"), reason="needs Linux's ACLs")

ACCESS, DEFAULT = "system.posix_acl_access", "system.posix_acl_default"
STATE = fh.Euchre().deal(1)


def acl(*, group, other=0):
    """`user::rw- user:4242:rw- mask::rw-` and the two given, as in linux/posix_acl_xattr.h."""
    entries = [(1, 6, -1), (2, 6, 4242), (4, group, -1), (16, 6, -1), (32, other, -1)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


def set_acl(path, kind, value):
    try:
        os.setxattr(path, kind, value)
    except OSError as error:
        pytest.skip(f"this file system takes no ACL: {error}")


def refusing(number):
    def refuse(path, *_):
        raise OSError(number, os.strerror(number), path)

    return refuse


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games.jsonl").write_text("old")
    return tmp_path / "games.jsonl"


@pytest.fixture
def lost_group(path, monkeypatch):
    """The file has a group that the user who saves it may not give to another file."""
    others = [4242] if os.geteuid() == 0 else sorted(set(os.getgroups()) - {path.stat().st_gid})
    if not others:
        pytest.skip("needs a second group")
    os.chown(path, -1, others[0])
    monkeypatch.setattr(os, "chown", refusing(errno.EPERM))


def test_the_acl_is_kept(path):
    set_acl(path, ACCESS, acl(group=0))
    fh.save(path, STATE)
    assert os.getxattr(path, ACCESS) == acl(group=0)
    assert list(fh.load(path)) == [STATE]


def test_only_a_new_file_inherits_the_folders_acl(path):
    path.chmod(0o640)
    set_acl(path.parent, DEFAULT, acl(group=4))
    fh.save(path, STATE)
    assert (ACCESS in os.listxattr(path), stat.S_IMODE(path.stat().st_mode)) == (False, 0o640)
    fh.save(path.with_name("new"), STATE)
    assert os.getxattr(path.with_name("new"), ACCESS) == acl(group=4)


def test_if_the_acl_cannot_be_kept_the_old_file_is(path, monkeypatch):
    set_acl(path, ACCESS, acl(group=0))
    monkeypatch.setattr(os, "setxattr", refusing(errno.ENOSPC))
    with pytest.raises(OSError, match=r"games\.jsonl"):
        fh.save(path, STATE)
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


def test_a_file_system_without_acls_is_no_obstacle(path, monkeypatch):
    for call in ("getxattr", "setxattr", "removexattr"):
        monkeypatch.setattr(os, call, refusing(errno.ENOTSUP))
    fh.save(path, STATE)
    assert list(fh.load(path)) == [STATE]


@pytest.mark.parametrize(("before", "after"), [(0o660, 0o600), (0o664, 0o644), (0o666, 0o666)])
def test_another_group_gets_no_more_than_everybody(path, lost_group, before, after):
    path.chmod(before)
    fh.save(path, STATE)
    assert stat.S_IMODE(path.stat().st_mode) == after


def test_another_group_gets_no_more_than_everybody_in_an_acl(path, lost_group):
    set_acl(path, ACCESS, acl(group=6, other=4))
    fh.save(path, STATE)
    assert os.getxattr(path, ACCESS) == acl(group=4, other=4)
