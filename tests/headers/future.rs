//! Uses the bindings of future.h, against mocks/future.c.

use std::ptr::addr_of_mut;

use ctk_driver_sys::*;

extern "C" fn visit(right: i32) -> i32 {
    right + 40
}

fn main() {
    assert_eq!((FUTURE_RATIO, FUTURE_SAME, FUTURE_THIRD), (1.5_f64, 1.5, 1.0_f32 / 3.0));
    assert_eq!(FUTURE_TEXT.to_str(), Ok("tab\t\"quoted\" café */"));
    assert_eq!((FUTURE_MASK, FUTURE_BIG, FUTURE_YES), (1 << 40 | 3, 1 << 32, true));
    assert_eq!((FUTURE_LOOSE_NEGATIVE, FutureWide::FUTURE_HUGE.0), (-7, 1 << 32));
    assert!(FUTURE_STATUS.is_sticky() && FUTURE_NO_HANDLER.is_none());
    let words = Self_ { self_: 1, type__: 2, type_: 3, gen_: 4, ..self_::default() };
    assert_eq!(words.self_ + words.type__, words.type_);

    let (mut bits, mut sum) = (FutureBits::default(), 0);
    bits.set_mode(5 + 8);
    bits.set_delta(-3);
    bits.set_on(true);
    bits.set_level(FutureLevel::FUTURE_HIGH);
    // SAFETY: every pointer is to as much as the mock reads.
    unsafe {
        bits.set_low(1);
        bits.set_high(2);
        assert_eq!(cuFutureVisit(Some(visit), addr_of_mut!(bits).cast()).0, 41);
        assert_eq!(
            (bits.wide(), bits.delta(), bits.mode(), bits.high()),
            (0xFE_DCBA_9876, -16, 5, 2)
        );

        let (mut vector, mut matrix): (FutureVector, _) = ([0.0, 0.0, 20.0], [[0; 3], [0, 0, 300]]);
        let status = cuFutureSum(
            [0, 1].as_ptr(),
            vector.as_mut_ptr(),
            1,
            matrix.as_mut_ptr(),
            true,
            &mut sum,
        );
        assert_eq!((status.0, sum, cuFutureForward(6).0), (0, 642, 7));

        let packed = FuturePacked { tag: 1, value: 2.5, count: 3 };
        let sent = cuFutureByValue(packed, FutureAligned { y: 4.0, z: 5, ..Default::default() });
        assert_eq!((sent.x, sent.y, sent.z), (2.5, 7.0, 5));

        // The mock lacks these, and they have no status to say so.
        cuFutureNothing();
        assert!(match_(1) == 0 && !cuFutureName().is_null() && require("match").is_err());
    }
}
