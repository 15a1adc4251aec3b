package mix

// recovery is the most that the limiter's gain grows by in a block: 6 dB in 0.15 s.
const recovery = 1.02

// A limiter holds a block back, and ramps its gain across it to one that both it and
// the next allow. A ramp thus starts and ends at no more than its block allows.
type limiter struct {
	held          [2 * block]float32
	gain, allowed float32
}

// apply exchanges a block for the one before it.
func (l *limiter) apply(samples *[2 * block]float32) {
	peak := float32(1)
	for _, x := range samples {
		if x = abs(x); x > peak {
			peak = x
		}
	}
	from, to := l.gain, min(l.allowed, 1/peak, l.gain*recovery)
	l.gain, l.allowed = to, 1/peak
	if *samples, l.held = l.held, *samples; from == 1 && to == 1 {
		return
	}
	for i, x := range samples {
		samples[i] = within(x*(from+(to-from)*float32(i/2+1)/block), -1, 1) // Rounding may pass full scale.
	}
}
