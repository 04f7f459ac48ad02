from attrs import evolve

from conflict_tui.server.wire import protocol
from conflict_tui.server.wire.variants import shipped_setups


def seated_at(setup):
    return protocol.unpack(protocol.pack(protocol.Seated.at(setup))[4:]).setup


def test_a_seat_gets_its_own_shipped_setup_and_a_copy_of_any_other():
    assert all(seated_at(setup) is setup for setup in shipped_setups())
    edited = evolve(shipped_setups()[0], name="Edited")
    assert seated_at(edited) == edited
