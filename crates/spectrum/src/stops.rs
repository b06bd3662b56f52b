//! The addresses at which a run pauses, for a firmware or for a debugger.

use std::sync::{Arc, LazyLock};

use machine::{Access, AccessKind, Watches};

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
}

impl Stops {
    fn new(hooks: Marks) -> Self {
        Self { pauses: hooks.clone(), hooks, watches: None, sees_accesses: false, hit: None }
    }

    pub(crate) fn set_hooks(&mut self, hooks: &mut dyn Iterator<Item = u16>) {
        self.hooks = Arc::new([false; 0x10000]);
        let marks = Arc::make_mut(&mut self.hooks);
        hooks.for_each(|address| marks[usize::from(address)] = true);
        self.set_watches(self.watches.clone());
    }

    pub(crate) fn set_watches(&mut self, watches: Option<Arc<Watches>>) {
        *self = Self::new(self.hooks.clone());
        let Some(watches) = watches else { return };
        if !watches.execute.is_empty() {
            for (address, pauses) in (0..=u16::MAX).zip(Arc::make_mut(&mut self.pauses)) {
                *pauses |= watches.execute.contains(address);
            }
        }
        self.sees_accesses = watches.sees_accesses();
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
        Self::new(NONE.clone())
    }
}

/// A copy keeps the firmware's hooks, but not the debugger's watches.
impl Clone for Stops {
    fn clone(&self) -> Self {
        Self::new(self.hooks.clone())
    }
}
