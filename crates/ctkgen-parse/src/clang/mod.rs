//! A thin safe wrapper over libclang, and the generator's only unsafe code.
//!
//! Three facts make the calls sound. A [`Unit`] is made only after the library is set on its thread.
//! It holds raw pointers, so it and everything that borrows from it stay on that thread. And
//! cursors, types and files borrow their unit, so they cannot outlive the memory they point into.

#![allow(unsafe_code)]
#![allow(non_upper_case_globals, reason = "libclang's constants are matched under their own names")]

mod cursor;
mod ty;

use std::ffi::{CStr, CString, c_char, c_uint, c_ulong, c_void};
use std::marker::PhantomData;
use std::path::Path;
use std::ptr::null_mut;
use std::sync::{Arc, OnceLock};

use clang_sys::*;

pub(crate) use cursor::{Cursor, CursorKind, Evaluated};
pub(crate) use ty::{Shape, Ty};

use crate::Error;

/// The loaded libclang.
pub struct Clang(Arc<SharedLibrary>);

impl Clang {
    /// Loads the system's libclang, or the one at `LIBCLANG_PATH`, on first use.
    pub fn get() -> Result<&'static Clang, Error> {
        static CLANG: OnceLock<Result<Clang, String>> = OnceLock::new();
        let load = || {
            let library = load_manually()?;
            // clang-sys panics on a call that the library lacks. This is the newest one in use.
            match library.functions.clang_Cursor_isAnonymousRecordDecl {
                Some(_) => Ok(Clang(Arc::new(library))),
                None => Err(format!("{} is too old or not libclang", library.path().display())),
            }
        };
        CLANG.get_or_init(load).as_ref().map_err(|cause| Error::NoLibclang(cause.clone()))
    }

    /// Has libclang parse on the calling thread instead of starting one for each parse, which is
    /// faster and gives it the caller's stack. It does nothing once the process has a second thread.
    pub fn use_callers_threads() {
        if std::fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1) {
            // SAFETY: this is the only thread, so nothing reads the environment meanwhile.
            unsafe { std::env::set_var("LIBCLANG_NOTHREADS", "1") };
        }
    }

    /// The library's file.
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// The library's own account of its version.
    pub fn version(&self) -> String {
        set_library(Some(self.0.clone()));
        // SAFETY: the library is set on this thread, and the call takes no argument.
        take_string(unsafe { clang_getClangVersion() })
    }

    /// Parses `main`, which is one of `files`: names and texts that exist only in memory.
    pub(crate) fn parse(
        &self,
        main: &str,
        args: &[CString],
        files: &[(String, &str)],
    ) -> Result<Unit, Error> {
        set_library(Some(self.0.clone()));
        let c_string = |text: &str| CString::new(text).map_err(|_| Error::Crashed);
        let names = files.iter().map(|file| c_string(&file.0)).collect::<Result<Vec<_>, _>>()?;
        let unsaved = |(name, (_, text)): (&CString, &(String, &str))| CXUnsavedFile {
            Filename: name.as_ptr(),
            Contents: text.as_ptr().cast(),
            Length: text.len() as c_ulong,
        };
        let mut unsaved: Vec<CXUnsavedFile> = names.iter().zip(files).map(unsaved).collect();
        let args: Vec<*const c_char> = args.iter().map(|arg| arg.as_ptr()).collect();
        // SAFETY: the library is set on this thread.
        let mut unit = Unit { index: unsafe { clang_createIndex(0, 0) }, raw: null_mut() };
        // SAFETY: every pointer and length describes a buffer that outlives the call, and libclang
        // copies what it keeps.
        let status = unsafe {
            clang_parseTranslationUnit2(
                unit.index,
                c_string(main)?.as_ptr(),
                args.as_ptr(),
                args.len() as i32,
                unsaved.as_mut_ptr(),
                unsaved.len() as c_uint,
                CXTranslationUnit_DetailedPreprocessingRecord,
                &mut unit.raw,
            )
        };
        if status == CXError_Success && !unit.raw.is_null() {
            Ok(unit)
        } else {
            Err(Error::Crashed)
        }
    }
}

/// A parsed translation unit.
pub(crate) struct Unit {
    index: CXIndex,
    raw: CXTranslationUnit,
}

/// An error that clang reports.
pub(crate) struct Diagnostic<'u> {
    pub position: Option<Position<'u>>,
    pub message: String,
}

impl Unit {
    /// The declarations and macro definitions at file level.
    pub fn declarations(&self) -> Vec<Cursor<'_>> {
        // SAFETY: the unit is alive.
        Cursor::new(unsafe { clang_getTranslationUnitCursor(self.raw) }).children()
    }

    pub fn errors(&self) -> impl Iterator<Item = Diagnostic<'_>> {
        // SAFETY: the unit is alive.
        let count = unsafe { clang_getNumDiagnostics(self.raw) };
        // SAFETY: the index is in range, and the diagnostic is disposed of after its last use.
        (0..count).filter_map(|index| unsafe {
            let raw = clang_getDiagnostic(self.raw, index);
            let error =
                (clang_getDiagnosticSeverity(raw) >= CXDiagnostic_Error).then(|| Diagnostic {
                    position: Position::new(clang_getDiagnosticLocation(raw)),
                    message: take_string(clang_getDiagnosticSpelling(raw)),
                });
            clang_disposeDiagnostic(raw);
            error
        })
    }

    /// Each included file, with the line of the main file that led to it.
    pub fn inclusions(&self) -> Vec<(File<'_>, u32)> {
        type Found<'u> = Vec<(File<'u>, u32)>;
        extern "C" fn visit(
            file: CXFile,
            stack: *mut CXSourceLocation,
            depth: c_uint,
            data: CXClientData,
        ) {
            let Some(last) = depth.checked_sub(1) else { return };
            // SAFETY: `stack` holds `depth` locations, and `data` is the vector passed below.
            let (root, found) =
                unsafe { (*stack.add(last as usize), &mut *data.cast::<Found<'_>>()) };
            found.extend(Position::new(root).map(|root| (File(file, PhantomData), root.line)));
        }
        let mut found: Found<'_> = Vec::new();
        // SAFETY: the unit is alive, and `found` outlives the call.
        unsafe { clang_getInclusions(self.raw, visit, (&raw mut found).cast::<c_void>()) };
        found
    }

    pub fn contents<'u>(&'u self, file: File<'u>) -> &'u [u8] {
        let mut len = 0;
        // SAFETY: the unit is alive and owns the buffer, which has `len` bytes unless it is null.
        unsafe {
            let start = clang_getFileContents(self.raw, file.0, &mut len);
            if start.is_null() { &[] } else { std::slice::from_raw_parts(start.cast(), len) }
        }
    }
}

impl Drop for Unit {
    fn drop(&mut self) {
        // SAFETY: nothing borrows the unit any more, a null unit is allowed, and the index goes last.
        unsafe {
            clang_disposeTranslationUnit(self.raw);
            clang_disposeIndex(self.index);
        }
    }
}

/// A file of a unit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct File<'u>(CXFile, PhantomData<&'u Unit>);

impl File<'_> {
    fn of(location: CXSourceLocation) -> Option<Self> {
        let mut file = null_mut();
        // SAFETY: callers pass a location of a live unit; an out-parameter may be null.
        unsafe {
            clang_getExpansionLocation(location, &mut file, null_mut(), null_mut(), null_mut())
        };
        (!file.is_null()).then_some(File(file, PhantomData))
    }

    pub fn path(self) -> String {
        // SAFETY: the file's unit is alive.
        take_string(unsafe { clang_getFileName(self.0) })
    }
}

/// A place in a file. Inside a macro's expansion it is where the macro is used.
#[derive(Clone, Copy)]
pub(crate) struct Position<'u> {
    pub file: File<'u>,
    pub line: u32,
    pub offset: usize,
}

impl Position<'_> {
    fn new(location: CXSourceLocation) -> Option<Self> {
        let (mut file, mut line, mut offset) = (null_mut(), 0, 0);
        // SAFETY: callers pass a location of a live unit; an out-parameter may be null.
        unsafe {
            clang_getExpansionLocation(location, &mut file, &mut line, null_mut(), &mut offset)
        };
        (!file.is_null()).then_some(Position {
            file: File(file, PhantomData),
            line,
            offset: offset as usize,
        })
    }
}

fn take_string(string: CXString) -> String {
    read_string(string, |text| text.to_string_lossy().into_owned())
}

fn read_string<T>(string: CXString, read: impl FnOnce(&CStr) -> T) -> T {
    // SAFETY: callers pass a string that libclang has just returned. Its text is null or ends in
    // NUL, and `read` cannot keep it beyond the string's disposal.
    unsafe {
        let text = clang_getCString(string);
        let text = if text.is_null() { c"" } else { CStr::from_ptr(text) };
        let result = read(text);
        clang_disposeString(string);
        result
    }
}
