// Package mix adds playing sounds up to one stereo signal. It knows no world and no
// device: time passes as [Mixer.Read] is called.
//
// It works in blocks of 200 frames. Whatever is asked for takes effect at the next
// block and as a ramp, so nothing clicks. A limiter that looks one block ahead keeps
// the sum within full scale, and leaves a sum that is within it exactly as it is.
//
// All methods may be called from any goroutine. Read allocates nothing once its
// voices have begun, and long sounds are decoded on goroutines of their own.
package mix

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"
)

const (
	// Rate is the frames in a second of the output, each of which is a left and a right sample.
	Rate = 48000
	// Latency is the frames by which the limiter delays the output.
	Latency = block
	// MaxVoices is how many sounds can play at once.
	MaxVoices = 1024
	// MaxHeard is how many of them, the loudest, are mixed. The others keep time.
	MaxHeard = 64
	// Master is the bus that all others feed.
	Master = "master"

	block = Rate / 240
	// maxDepth is how many buses a sound passes through before the master.
	maxDepth = 8
)

// Options configure a mixer.
type Options struct {
	// Wait has Read wait for what streams, so that the output depends on no timing.
	// Without it a sound that is late fades out, and goes on when it can.
	Wait bool
	// Fault, if set, is told on any goroutine of a stream that cannot be read, which ends there.
	Fault func(error)
}

// A Mixer plays voices through buses.
type Mixer struct {
	options Options
	streams sync.WaitGroup

	mu      sync.Mutex // guards what follows, and all voices and buses
	buses   map[string]*Bus
	voices  []*Voice // in the order of their starts, which is that of the sum
	ranked  []*Voice
	kernel  *kernel
	limiter limiter
	out     [2 * block]float32
	unread  []float32
	scratch [2][block]float32
}

// New returns a silent mixer.
func New(options Options) *Mixer {
	m := &Mixer{options: options, limiter: limiter{gain: 1, allowed: 1}}
	m.buses = map[string]*Bus{Master: {mixer: m, volume: 1}}
	return m
}

// A Bus scales the voices and the buses that feed it.
type Bus struct {
	mixer  *Mixer
	parent *Bus
	volume float32
}

// Bus returns the bus with a name, which exists from then on. "a/b" feeds "a", and "a"
// feeds [Master], for which the empty name stands too.
func (m *Mixer) Bus(name string) *Bus {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.bus(name)
}

func (m *Mixer) bus(name string) *Bus {
	b := m.buses[cmp.Or(name, Master)]
	if b == nil {
		parts := strings.SplitN(name, "/", maxDepth)
		b = &Bus{mixer: m, parent: m.bus(strings.Join(parts[:len(parts)-1], "/")), volume: 1}
		m.buses[name] = b
	}
	return b
}

// SetVolume sets what the bus multiplies samples by.
func (b *Bus) SetVolume(volume float32) {
	b.mixer.mu.Lock()
	defer b.mixer.mu.Unlock()
	b.volume = within(volume, 0, maxGain)
}

func (b *Bus) gain() float32 {
	gain := float32(1)
	for ; b != nil; b = b.parent {
		gain = min(gain*b.volume, maxGain)
	}
	return gain
}

// maxGain keeps every sum finite.
const maxGain = 256

// within brings x into a range, and NaN to its start.
func within(x, low, high float32) float32 {
	if x >= low {
		return min(x, high)
	}
	return low
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Voices returns how many sounds are playing, held or fading out.
func (m *Mixer) Voices() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.voices)
}

// Read fills dst with the next samples, left and right by turns.
func (m *Mixer) Read(dst []float32) {
	for len(dst) > 0 {
		m.mu.Lock()
		if len(m.unread) == 0 {
			m.mixBlock()
			m.unread = m.out[:]
		}
		n := copy(dst, m.unread)
		dst, m.unread = dst[n:], m.unread[n:]
		m.mu.Unlock()
	}
}

func (m *Mixer) mixBlock() {
	clear(m.out[:])
	m.ranked = m.ranked[:0]
	for _, v := range m.voices {
		gain := v.settings.Bus.gain()
		if v.wanted = [2]float32{gain * v.settings.Left, gain * v.settings.Right}; v.loudness() > 0 {
			m.ranked = append(m.ranked, v)
		}
	}
	if len(m.ranked) > MaxHeard {
		slices.SortStableFunc(m.ranked, func(a, b *Voice) int { return cmp.Compare(b.loudness(), a.loudness()) })
		for _, v := range m.ranked[MaxHeard:] {
			v.wanted = [2]float32{}
		}
	}
	clear(m.ranked)
	m.voices = slices.DeleteFunc(m.voices, func(v *Voice) bool {
		if v.addTo(&m.out) {
			return false
		}
		v.end()
		return true
	})
	m.limiter.apply(&m.out)
}

// Close ends all voices at once, and waits until no stream is being read.
func (m *Mixer) Close() {
	m.mu.Lock()
	for _, v := range m.voices {
		v.end()
	}
	m.voices = nil
	m.mu.Unlock()
	m.streams.Wait()
}
