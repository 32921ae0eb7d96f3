package battle

import (
	"errors"
	"time"

	"github.com/duel/duel/tetris"
)

const (
	tickTime     = time.Second/tetris.TicksPerSecond + 1
	idleInterval = 100 * time.Millisecond
	lostAfter    = 2 * time.Second

	maxData = 1000
	// wireOverhead is what IPv6, UDP and the link add to a packet.
	wireOverhead = 40 + 8 + 25
	// A channel may run this far ahead of its rate, so a burst is a fifth of a second's bytes.
	burst = 200 * time.Millisecond
)

// channel carries a stream of bytes each way over datagrams that may be lost, late or out of order.
// Every packet repeats all that is unacknowledged, so nothing waits for a timeout.
type channel struct {
	rate int // bytes a second, on the wire

	out      []byte // unacknowledged
	acked    int
	in       []byte // received, and not yet a whole record
	received int
	inCodec  codec

	sentAt  time.Duration
	paidAt  time.Duration // when the rate will have covered all that was sent
	unsent  bool          // out has bytes that no packet has carried
	owesAck bool
	meter   meter
}

func (c *channel) write(bytes []byte) {
	c.out = append(c.out, bytes...)
	c.unsent = c.unsent || len(bytes) > 0
}

// due tells when the next packet should go: after the interval, or sooner if there are bytes to
// settle, and never faster than the rate allows.
func (c *channel) due(interval time.Duration) time.Duration {
	if len(c.out) > 0 || c.owesAck {
		interval = min(interval, tickTime+tickTime/4)
	}
	due := max(c.sentAt+interval, c.paidAt-burst)
	if c.unsent {
		// An extra packet shows a key to the opponent at once, but may use only half of the burst.
		due = min(due, c.paidAt-burst/2)
	}
	return due
}

// packet appends the next packet. The status goes with it only if all unacknowledged bytes fit.
func (c *channel) packet(out []byte, now time.Duration, status ...int) []byte {
	p := packet{ack: c.received, offset: c.acked, data: c.out[:min(len(c.out), maxData)]}
	if len(p.data) == len(c.out) {
		p.statusCount = copy(p.status[:], status)
	}
	c.meter.stamp(&p, now)
	start := len(out)
	out = p.append(out)
	c.sentAt, c.unsent, c.owesAck = now, false, false
	c.paidAt = max(c.paidAt, now) + time.Duration(len(out)-start+wireOverhead)*time.Second/time.Duration(c.rate)
	return out
}

// receive takes a packet's bytes and acknowledgement. The packet it returns keeps its status only
// if that describes the end of the stream as now known.
func (c *channel) receive(now time.Duration, datagram []byte) (packet, error) {
	p, err := parsePacket(datagram)
	if err != nil || p.offset > c.received || p.ack > c.acked+len(c.out) {
		return p, errMalformed
	}
	if p.ack > c.acked {
		c.out, c.acked = dropFront(c.out, p.ack-c.acked), p.ack
	}
	if known := c.received - p.offset; known < len(p.data) {
		c.in = append(c.in, p.data[known:]...)
		c.received += len(p.data) - known
	}
	c.owesAck = c.owesAck || len(p.data) > 0
	if newest := c.meter.observe(&p, now); !newest || p.offset+len(p.data) != c.received {
		p.statusCount = 0
	}
	return p, nil
}

// nextRecord takes a whole record off the incoming stream, if there is one.
func (c *channel) nextRecord() (r record, ok bool, err error) {
	r, size, err := c.inCodec.read(c.in)
	if errors.Is(err, errShort) {
		return r, false, nil
	}
	c.in = dropFront(c.in, size)
	return r, err == nil, err
}

// dropFront moves the rest up, so that a buffer is used again and a packet allocates nothing.
func dropFront(buffer []byte, count int) []byte { return buffer[:copy(buffer, buffer[count:])] }

// meter measures a link from the numbers in its packets.
type meter struct {
	next    uint16
	sentAt  [256]time.Duration
	heard   bool
	heardAt time.Duration // any packet

	newest   uint16
	newestAt time.Duration

	roundTrip     time.Duration
	expected, got float64 // recent packets, fading by the second

	// The figures on show change once a second, so that they can be read.
	ping    time.Duration
	loss    int
	shownAt time.Duration
}

func (m *meter) stamp(p *packet, now time.Duration) {
	p.number, p.echo, p.held = m.next, uint8(m.newest), noEcho
	if m.heard {
		p.held = uint8(min((now - m.newestAt).Round(time.Millisecond).Milliseconds(), noEcho))
	}
	m.sentAt[uint8(m.next)] = now
	m.next++
}

// observe reports whether the packet is the newest so far.
func (m *meter) observe(p *packet, now time.Duration) bool {
	ahead := int16(p.number - m.newest)
	if !m.heard || now-m.heardAt >= lostAfter { // An outage has its own notice, and is not counted as loss.
		ahead = 1
	}
	m.heard, m.heardAt = true, now
	m.got++
	if ahead <= 0 {
		return false
	}
	m.newest, m.newestAt = p.number, now
	m.expected += float64(ahead)
	if p.held != noEcho {
		sample := max(now-m.sentAt[p.echo]-time.Duration(p.held)*time.Millisecond, 1)
		if m.roundTrip == 0 {
			m.roundTrip, m.ping = sample, sample
		}
		m.roundTrip += (sample - m.roundTrip) / 8
	}
	if now-m.shownAt >= time.Second {
		m.ping, m.loss, m.shownAt = m.roundTrip, max(0, int(100.5-100*m.got/m.expected)), now
		m.expected, m.got = m.expected*3/4, m.got*3/4
	}
	return true
}

func (m *meter) link(now time.Duration) Link {
	link := Link{Remote: true, Ping: m.ping, Loss: m.loss}
	if silence := now - m.heardAt; silence >= lostAfter {
		link.Lost, link.Silence = true, silence
	}
	return link
}
