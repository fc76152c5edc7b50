//! Who is at the other end of a request, as the limits count them.

use std::net::{IpAddr, Ipv6Addr};

use crate::throttle::Place;

/// What limits are counted by: an IPv4 address, or the /64 that one IPv6 subscriber has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl Address {
    pub fn new(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            version_four => version_four,
        })
    }
}

/// Counts against the limits for as long as its requests, or the socket that it becomes, hold it.
pub struct Connection {
    pub peer: IpAddr,
    _places: (Place<()>, Option<Place<Address>>),
}

impl Connection {
    pub fn new(peer: IpAddr, among_all: Place<()>, by_address: Option<Place<Address>>) -> Self {
        Self { peer, _places: (among_all, by_address) }
    }
}
