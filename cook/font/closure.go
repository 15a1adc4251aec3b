package font

import (
	"context"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// glyphSet is a growing set of a font's glyphs.
type glyphSet struct {
	has  []bool
	list []uint16 // in the order of joining
}

func (s *glyphSet) add(glyphs ...uint16) {
	for _, glyph := range glyphs {
		if int(glyph) < len(s.has) && !s.has[glyph] {
			s.has[glyph], s.list = true, append(s.list, glyph)
		}
	}
}

func (s *glyphSet) hasAll(glyphs []uint16) bool {
	return !slices.ContainsFunc(glyphs, func(glyph uint16) bool { return int(glyph) >= len(s.has) || !s.has[glyph] })
}

// ordinaryFeatures are those that shaping applies to horizontal text unasked: in
// any script, for direction, for joining scripts, for Indic ones, and for Hangul.
const ordinaryFeatures = "rvrn ccmp locl rlig rclt calt liga clig rand ltra ltrm rtla rtlm " +
	"isol init medi med2 fina fin2 fin3 mset stch " +
	"nukt akhn rphf rkrf pref blwf abvf half pstf vatu cjct cfar pres abvs blws psts haln " +
	"ljmo vjmo tjmo"

// maxPasses bounds chains of substitutions that run against the order of the
// lookups. Real fonts settle in a few, and a glyph missed is drawn on demand.
const maxPasses = 16

// closure finds the glyphs that substitutions reach from a set. It takes the
// context of a contextual one as met, so it may find a few too many.
type closure struct {
	*glyphSet
	active []bool // by lookup
	grew   bool
}

func closeOver(ctx context.Context, set *glyphSet, gsub *font.GSUB, optional []string) error {
	c := closure{glyphSet: set, active: make([]bool, len(gsub.Lookups))}
	c.activateFeatures(gsub, append(strings.Fields(ordinaryFeatures), optional...))
	for range maxPasses {
		before := len(set.list)
		c.grew = false
		for i, lookup := range gsub.Lookups {
			for _, subtable := range lookup.Subtables {
				if err := ctx.Err(); err != nil {
					return err
				}
				if c.active[i] {
					c.apply(subtable)
				}
			}
		}
		if !c.grew && len(set.list) == before {
			break
		}
	}
	return nil
}

func (c *closure) activate(lookups ...uint16) {
	for _, i := range lookups {
		if int(i) < len(c.active) && !c.active[i] {
			c.active[i], c.grew = true, true
		}
	}
}

func (c *closure) activateFeatures(gsub *font.GSUB, tags []string) {
	wanted := map[uint16]bool{}
	for _, script := range gsub.Scripts {
		if script.DefaultLangSys != nil {
			wanted[script.DefaultLangSys.RequiredFeatureIndex] = true
		}
		for _, system := range script.LangSys {
			wanted[system.RequiredFeatureIndex] = true
		}
	}
	for i, feature := range gsub.Features {
		if wanted[uint16(i)] || slices.Contains(tags, feature.Tag.String()) {
			wanted[uint16(i)] = true
			c.activate(feature.LookupListIndices...)
		}
	}
	for _, variation := range gsub.FeatureVariations {
		for _, s := range variation.Substitutions.Substitutions {
			if wanted[s.FeatureIndex] {
				c.activate(s.AlternateFeature.LookupListIndices...)
			}
		}
	}
}

// apply adds what one subtable makes of the glyphs so far.
func (c *closure) apply(subtable tables.GSUBLookup) {
	coverage := subtable.Cov()
	for _, glyph := range c.list {
		i, ok := coverage.Index(glyph)
		if !ok {
			continue
		}
		switch s := subtable.(type) {
		case tables.SingleSubs:
			switch data := s.Data.(type) {
			case tables.SingleSubstData1:
				c.add(glyph + uint16(data.DeltaGlyphID))
			case tables.SingleSubstData2:
				c.add(data.SubstituteGlyphIDs[i])
			}
		case tables.MultipleSubs:
			c.add(s.Sequences[i].SubstituteGlyphIDs...)
		case tables.AlternateSubs:
			c.add(s.AlternateSets[i].AlternateGlyphIDs...)
		case tables.ReverseChainSingleSubs:
			c.add(s.SubstituteGlyphIDs[i])
		case tables.LigatureSubs:
			for _, ligature := range s.LigatureSets[i].Ligatures {
				if c.hasAll(ligature.ComponentGlyphIDs) {
					c.add(ligature.LigatureGlyph)
				}
			}
		default:
			c.activateNested(subtable)
			return
		}
	}
}

// activateNested activates the lookups that a contextual subtable calls.
func (c *closure) activateNested(subtable tables.GSUBLookup) {
	call := func(records []tables.SequenceLookupRecord) {
		for _, record := range records {
			c.activate(record.LookupListIndex)
		}
	}
	var plain []tables.SequenceRuleSet
	var chained []tables.ChainedSequenceRuleSet
	switch s := subtable.(type) {
	case tables.ContextualSubs:
		switch data := s.Data.(type) {
		case tables.ContextualSubs1:
			plain = data.SeqRuleSet
		case tables.ContextualSubs2:
			plain = data.ClassSeqRuleSet
		case tables.ContextualSubs3:
			call(data.SeqLookupRecords)
		}
	case tables.ChainedContextualSubs:
		switch data := s.Data.(type) {
		case tables.ChainedContextualSubs1:
			chained = data.ChainedSeqRuleSet
		case tables.ChainedContextualSubs2:
			chained = data.ChainedClassSeqRuleSet
		case tables.ChainedContextualSubs3:
			call(data.SeqLookupRecords)
		}
	}
	for _, set := range plain {
		for _, rule := range set.SeqRule {
			call(rule.SeqLookupRecords)
		}
	}
	for _, set := range chained {
		for _, rule := range set.ChainedSeqRules {
			call(rule.SeqLookupRecords)
		}
	}
}
