package audiofile

import "slices"

// The flags of an Ogg page.
const (
	oggContinued = 1 << iota
	oggFirst
	oggLast
)

// parseOgg reads the pages of RFC 3533 and hands on the packets of the Vorbis
// stream. Other streams that run beside it are passed over.
func (s *Sound) parseOgg(data []byte, at int) error {
	v := vorbisStream{sound: s}
	var serial, sequence uint32
	var found, ended bool
	var partial []byte
	for !ended || has(data[at:], "OggS") {
		page := data[at:]
		if len(page) < 27 || len(page) < 27+int(page[26]) {
			return truncated(len(data), "its Ogg stream")
		}
		if !has(page, "OggS\x00") {
			return damaged(at, "no Ogg page starts here")
		}
		flags, lacing := page[5], page[27:27+int(page[26])]
		size := 27 + len(lacing)
		body := page[size:]
		for _, n := range lacing {
			size += int(n)
		}
		if size > len(page) {
			return truncated(len(data), "an Ogg page")
		}
		t := crc32()
		if t.update(t.update(t.update(0, page[:22]), []byte{0, 0, 0, 0}), page[26:size]) != le.Uint32(page[22:]) {
			return damaged(at, "the Ogg page fails its checksum")
		}
		switch first := flags&oggFirst != 0; {
		case first && ended:
			return unsupported("the file chains several Ogg streams")
		case first && !found && has(body, "\x01vorbis"):
			found, serial, sequence = true, le.Uint32(page[14:]), le.Uint32(page[18:])
		case !found && has(body, "OpusHead"):
			return unsupported("the Ogg file holds Opus, not Vorbis")
		case !found && !first:
			return unsupported("the Ogg file holds no Vorbis stream")
		}
		if found && !ended && le.Uint32(page[14:]) == serial {
			if le.Uint32(page[18:]) != sequence || (flags&oggContinued != 0) != (partial != nil) {
				return damaged(at, "an Ogg page is missing before this one")
			}
			sequence++
			length, completed := 0, false
			for _, n := range lacing {
				if length += int(n); n == 255 {
					continue
				}
				packet := body[:length]
				if partial != nil {
					packet = slices.Concat(partial, packet)
				}
				if err := v.packet(packet, at); err != nil {
					return err
				}
				body, length, partial, completed = body[length:], 0, nil, true
			}
			partial = append(partial, body[:length]...)
			ended = flags&oggLast != 0
			if completed {
				v.page(int64(le.Uint64(page[6:])), ended)
			}
		}
		at += size
	}
	s.checksummed = true
	return nil
}
