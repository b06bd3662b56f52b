//! The addresses that a firmware or a debugger wants to hear of.

use std::sync::{Arc, LazyLock};

use machine::{Access, AccessKind, AddressSet, Watches};

use crate::memory::ROM_SIZE;

/// A byte for each address, which the CPU loop tests more cheaply than a bit.
type Marks = Arc<[bool; 0x10000]>;

pub(crate) struct Stops {
    hooks: Marks,
    /// The hooks and the breakpoints together, so that a breakpoint costs nothing more.
    pauses: Marks,
    watches: Option<Arc<Watches>>,
    sees_accesses: bool,
    /// The first watched access that nobody has asked about.
    pub(crate) hit: Option<Access>,
    pub(crate) filler: Filler,
    /// Reads from here up need no look, so that most cost one comparison.
    plain_reads_from: u32,
}

/// The part of a stand-in ROM that differs from the original, and whether it has been read as data.
#[derive(Clone, Copy, Default)]
pub(crate) struct Filler {
    addresses: Option<&'static AddressSet>,
    end: u32,
    pub(crate) was_read: bool,
}

impl Stops {
    fn new(hooks: Marks, filler: Filler) -> Self {
        let (pauses, plain_reads_from) = (hooks.clone(), filler.end);
        Self {
            hooks,
            pauses,
            watches: None,
            sees_accesses: false,
            hit: None,
            filler,
            plain_reads_from,
        }
    }

    pub(crate) fn set_filler(&mut self, addresses: &'static AddressSet) {
        let last = (0..ROM_SIZE as u16).rfind(|&address| addresses.contains(address));
        let end = last.map_or(0, |last| u32::from(last) + 1);
        self.filler = Filler { addresses: Some(addresses), end, was_read: false };
        self.set_watches(self.watches.clone());
    }

    pub(crate) fn set_hooks(&mut self, hooks: &mut dyn Iterator<Item = u16>) {
        self.hooks = Arc::new([false; 0x10000]);
        let marks = Arc::make_mut(&mut self.hooks);
        hooks.for_each(|address| marks[usize::from(address)] = true);
        self.set_watches(self.watches.clone());
    }

    pub(crate) fn set_watches(&mut self, watches: Option<Arc<Watches>>) {
        *self = self.clone();
        let Some(watches) = watches else { return };
        if !watches.execute.is_empty() {
            for (address, pauses) in (0..=u16::MAX).zip(Arc::make_mut(&mut self.pauses)) {
                *pauses |= watches.execute.contains(address);
            }
        }
        self.sees_accesses = watches.sees_accesses();
        if self.sees_accesses {
            self.plain_reads_from = u32::MAX;
        }
        self.watches = Some(watches);
    }

    #[inline(always)]
    pub(crate) fn pauses_at(&self, address: u16) -> bool {
        self.pauses[usize::from(address)]
    }

    #[inline]
    pub(crate) fn is_hook(&self, address: u16) -> bool {
        self.hooks[usize::from(address)]
    }

    #[inline]
    pub(crate) fn is_watching(&self) -> bool {
        self.watches.is_some()
    }

    pub(crate) fn is_breakpoint(&self, address: u16) -> bool {
        self.watches.as_ref().is_some_and(|watches| watches.execute.contains(address))
    }

    #[inline(always)]
    pub(crate) fn sees_accesses(&self) -> bool {
        self.sees_accesses
    }

    #[inline(always)]
    pub(crate) fn notice(&mut self, kind: AccessKind, address: u16, value: u8) {
        if self.sees_accesses {
            self.compare(Access { kind, address, value });
        }
    }

    #[inline(always)]
    pub(crate) fn is_plain_read(&self, address: u16) -> bool {
        u32::from(address) >= self.plain_reads_from
    }

    #[inline(always)]
    pub(crate) fn notice_read(&mut self, address: u16, value: u8) {
        if !self.is_plain_read(address) {
            self.look_at_read(address, value);
        }
    }

    #[cold]
    fn look_at_read(&mut self, address: u16, value: u8) {
        self.filler.was_read |= self.filler.addresses.is_some_and(|set| set.contains(address));
        self.notice(AccessKind::Read, address, value);
    }

    #[cold]
    fn compare(&mut self, access: Access) {
        if self.watches.as_ref().is_some_and(|watches| watches.sees(access.kind, access.address)) {
            self.hit.get_or_insert(access);
        }
    }
}

impl Default for Stops {
    fn default() -> Self {
        static NONE: LazyLock<Marks> = LazyLock::new(|| Arc::new([false; 0x10000]));
        Self::new(NONE.clone(), Filler::default())
    }
}

/// A copy keeps what the firmware has set, but not the debugger's watches.
impl Clone for Stops {
    fn clone(&self) -> Self {
        Self::new(self.hooks.clone(), self.filler)
    }
}
