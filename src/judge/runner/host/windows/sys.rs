//! Every `unsafe` line for Windows: the few calls that std lacks, made safe.
//!
//! Declarations keep Windows' names, so that `tests/suite/windows_headers.rs` can hold each one against
//! MinGW's headers.
#![allow(non_camel_case_types, non_snake_case, non_upper_case_globals, clippy::upper_case_acronyms)]

use std::ffi::c_void;
use std::io;
use std::os::windows::io::{AsRawHandle, BorrowedHandle, FromRawHandle, OwnedHandle};
use std::process::Child;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use std::time::Duration;

type BOOL = i32;
type DWORD = u32;
type UINT = u32;
type WCHAR = u16;
type LARGE_INTEGER = i64;
type ULONGLONG = u64;
type SIZE_T = usize;
type ULONG_PTR = usize;
type JOBOBJECTINFOCLASS = i32;
type HANDLE = *mut c_void;
type LPVOID = *mut c_void;
type LPSECURITY_ATTRIBUTES = *mut c_void;

pub const CREATE_SUSPENDED: DWORD = 0x4;
pub const CREATE_NEW_PROCESS_GROUP: DWORD = 0x200;
const JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION: DWORD = 0x400;
const JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE: DWORD = 0x2000;
const JobObjectBasicAccountingInformation: JOBOBJECTINFOCLASS = 1;
const JobObjectBasicProcessIdList: JOBOBJECTINFOCLASS = 3;
const JobObjectExtendedLimitInformation: JOBOBJECTINFOCLASS = 9;
const PROCESS_QUERY_LIMITED_INFORMATION: DWORD = 0x1000;
const PROCESS_VM_READ: DWORD = 0x10;
const WAIT_TIMEOUT: DWORD = 258;
const SEM_FAILCRITICALERRORS: UINT = 0x1;
const SEM_NOGPFAULTERRORBOX: UINT = 0x2;
const ENABLE_VIRTUAL_TERMINAL_PROCESSING: DWORD = 0x4;

#[repr(C)]
#[derive(Default)]
struct JOBOBJECT_BASIC_LIMIT_INFORMATION {
    PerProcessUserTimeLimit: LARGE_INTEGER,
    PerJobUserTimeLimit: LARGE_INTEGER,
    LimitFlags: DWORD,
    MinimumWorkingSetSize: SIZE_T,
    MaximumWorkingSetSize: SIZE_T,
    ActiveProcessLimit: DWORD,
    Affinity: ULONG_PTR,
    PriorityClass: DWORD,
    SchedulingClass: DWORD,
}

#[repr(C)]
#[derive(Default)]
struct JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
    BasicLimitInformation: JOBOBJECT_BASIC_LIMIT_INFORMATION,
    IoInfo: [ULONGLONG; 6],
    ProcessMemoryLimit: SIZE_T,
    JobMemoryLimit: SIZE_T,
    PeakProcessMemoryUsed: SIZE_T,
    PeakJobMemoryUsed: SIZE_T,
}

#[repr(C)]
#[derive(Default)]
struct JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
    TotalUserTime: LARGE_INTEGER,
    TotalKernelTime: LARGE_INTEGER,
    ThisPeriodTotalUserTime: LARGE_INTEGER,
    ThisPeriodTotalKernelTime: LARGE_INTEGER,
    TotalPageFaultCount: DWORD,
    TotalProcesses: DWORD,
    ActiveProcesses: DWORD,
    TotalTerminatedProcesses: DWORD,
}

/// Windows declares a list of one, and fills as many as there is room for.
#[repr(C)]
struct JOBOBJECT_BASIC_PROCESS_ID_LIST<const ROOM: usize> {
    NumberOfAssignedProcesses: DWORD,
    NumberOfProcessIdsInList: DWORD,
    ProcessIdList: [ULONG_PTR; ROOM],
}

#[repr(C)]
#[derive(Default)]
struct PROCESS_MEMORY_COUNTERS {
    cb: DWORD,
    PageFaultCount: DWORD,
    PeakWorkingSetSize: SIZE_T,
    WorkingSetSize: SIZE_T,
    QuotaPeakPagedPoolUsage: SIZE_T,
    QuotaPagedPoolUsage: SIZE_T,
    QuotaPeakNonPagedPoolUsage: SIZE_T,
    QuotaNonPagedPoolUsage: SIZE_T,
    PagefileUsage: SIZE_T,
    PeakPagefileUsage: SIZE_T,
}

// SAFETY: the signatures match Windows' headers. Those marked `safe` follow no pointer, and fail
// on a handle that is not valid.
#[link(name = "kernel32")]
unsafe extern "system" {
    fn CreateJobObjectW(attributes: LPSECURITY_ATTRIBUTES, name: *const WCHAR) -> HANDLE;
    fn SetInformationJobObject(
        job: HANDLE,
        class: JOBOBJECTINFOCLASS,
        data: LPVOID,
        bytes: DWORD,
    ) -> BOOL;
    fn QueryInformationJobObject(
        job: HANDLE,
        class: JOBOBJECTINFOCLASS,
        data: LPVOID,
        bytes: DWORD,
        written: *mut DWORD,
    ) -> BOOL;
    safe fn AssignProcessToJobObject(job: HANDLE, process: HANDLE) -> BOOL;
    safe fn TerminateJobObject(job: HANDLE, code: UINT) -> BOOL;
    safe fn GetCurrentProcess() -> HANDLE;
    safe fn OpenProcess(access: DWORD, inherit: BOOL, id: DWORD) -> HANDLE;
    safe fn WaitForSingleObject(object: HANDLE, milliseconds: DWORD) -> DWORD;
    fn K32GetProcessMemoryInfo(
        process: HANDLE,
        counters: *mut PROCESS_MEMORY_COUNTERS,
        bytes: DWORD,
    ) -> BOOL;
    safe fn SetErrorMode(mode: UINT) -> UINT;
    safe fn SetConsoleCtrlHandler(handler: PHANDLER_ROUTINE, add: BOOL) -> BOOL;
    fn GetConsoleMode(console: HANDLE, mode: *mut DWORD) -> BOOL;
    safe fn SetConsoleMode(console: HANDLE, mode: DWORD) -> BOOL;
}

type PHANDLER_ROUTINE = extern "system" fn(event: DWORD) -> BOOL;

fn succeeded(result: BOOL) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Wraps the result of a call that opens a handle, and that fails with 0 or -1.
fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle as isize == -1 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the handle was just opened, and nothing else owns it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// Its processes end when it is closed, which Windows does however the judge ends.
pub struct JobObject(OwnedHandle);

impl JobObject {
    pub fn new() -> io::Result<JobObject> {
        // SAFETY: both pointers may be null.
        let job = owned(unsafe { CreateJobObjectW(null_mut(), null()) })?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, bytes) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as DWORD);
        // SAFETY: the structure is the one for this class, and outlives the call.
        succeeded(unsafe {
            SetInformationJobObject(job.as_raw_handle(), class, (&raw mut limits).cast(), bytes)
        })?;
        Ok(JobObject(job))
    }

    pub fn take(&self, child: &Child) -> io::Result<()> {
        succeeded(AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle()))
    }

    pub fn take_this_process(&self) -> io::Result<()> {
        succeeded(AssignProcessToJobObject(self.0.as_raw_handle(), GetCurrentProcess()))
    }

    pub fn terminate(&self) {
        TerminateJobObject(self.0.as_raw_handle(), 1);
    }

    /// `data` must be the structure for `class`. If the call fails, it is left as it was.
    fn query<T>(&self, class: JOBOBJECTINFOCLASS, data: &mut T) {
        let (job, bytes) = (self.0.as_raw_handle(), size_of::<T>() as DWORD);
        // SAFETY: no more than `bytes` are written, and both structures hold only integers.
        unsafe {
            QueryInformationJobObject(job, class, (&raw mut *data).cast(), bytes, null_mut())
        };
    }

    /// Gives the user plus kernel time, of ended processes too.
    pub fn cpu_time(&self) -> Duration {
        const NANOSECONDS_PER_UNIT: u64 = 100;
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        self.query(JobObjectBasicAccountingInformation, &mut account);
        Duration::from_nanos(
            (account.TotalUserTime + account.TotalKernelTime) as u64 * NANOSECONDS_PER_UNIT,
        )
    }

    pub fn process_ids(&self) -> Vec<u32> {
        let mut list = JOBOBJECT_BASIC_PROCESS_ID_LIST {
            NumberOfAssignedProcesses: 0,
            NumberOfProcessIdsInList: 0,
            ProcessIdList: [0; 256],
        };
        self.query(JobObjectBasicProcessIdList, &mut list);
        let ids = list.ProcessIdList.iter().take(list.NumberOfProcessIdsInList as usize);
        ids.map(|&id| id as u32).collect()
    }
}

// SAFETY: it takes only a handle, and fails on one that is not valid. No header declares it, but
// every Windows since XP has it.
#[link(name = "ntdll")]
unsafe extern "system" {
    safe fn NtResumeProcess(process: HANDLE) -> i32;
}

/// Lets a child that was created suspended run. std does not give us its thread, and looking that
/// up among all the system's threads is slow.
pub fn resume(child: &Child) -> io::Result<()> {
    match NtResumeProcess(child.as_raw_handle()) {
        0.. => Ok(()),
        status => Err(io::Error::other(format!("it could not be resumed ({status:#X})"))),
    }
}

pub fn ends_within(child: &Child, patience: Duration) -> bool {
    WaitForSingleObject(child.as_raw_handle(), patience.as_millis() as DWORD) != WAIT_TIMEOUT
}

pub fn open_process(id: u32) -> Option<OwnedHandle> {
    owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ, 0, id)).ok()
}

pub fn peak_working_set(process: BorrowedHandle) -> u64 {
    let bytes = size_of::<PROCESS_MEMORY_COUNTERS>() as DWORD;
    let mut counters = PROCESS_MEMORY_COUNTERS { cb: bytes, ..Default::default() };
    // SAFETY: the structure is live, and `bytes` is its size.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, bytes) };
    counters.PeakWorkingSetSize as u64
}

/// Children inherit the error mode that is set here.
pub fn suppress_error_dialogs() {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
}

/// Runs `last_act` on Ctrl-C, Ctrl-Break or a closing console.
pub fn on_console_event(last_act: fn()) -> io::Result<()> {
    static LAST_ACT: OnceLock<fn()> = OnceLock::new();
    extern "system" fn handle(_: DWORD) -> BOOL {
        LAST_ACT.get().inspect(|last_act| last_act());
        0
    }
    LAST_ACT.get_or_init(|| last_act);
    succeeded(SetConsoleCtrlHandler(handle, 1))
}

/// Gives false only for a console that cannot take escape sequences.
pub fn enable_escapes(stream: BorrowedHandle) -> bool {
    let mut mode: DWORD = 0;
    // SAFETY: the pointer is to a live integer.
    let is_console = unsafe { GetConsoleMode(stream.as_raw_handle(), &mut mode) } != 0;
    !is_console
        || SetConsoleMode(stream.as_raw_handle(), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0
}
