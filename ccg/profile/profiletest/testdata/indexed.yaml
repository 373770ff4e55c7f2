---
# MemProfSummary:
#   Total contexts: 2
#   Total cold contexts: 0
#   Total hot contexts: 0
#   Maximum cold context total size: 0
#   Maximum warm context total size: 1000
#   Maximum hot context total size: 0
---
HeapProfileRecords:
  - GUID:            0x6624a482261904e9
    AllocSites:
      - Callstack:
          - { Function: 0xcf6ec5017784b4e6, LineOffset: 1, Column: 10, IsInlineFrame: true }
          - { Function: 0x6624a482261904e9, LineOffset: 1, Column: 17, IsInlineFrame: false }
          - { Function: 0xdb956436e78dd5fa, LineOffset: 1, Column: 3, IsInlineFrame: false }
        MemInfoBlock:
          AllocCount:      1
          TotalSize:       1000
          TotalLifetime:   1100
          TotalLifetimeAccessDensity: 0
      - Callstack:
          - { Function: 0xcf6ec5017784b4e6, LineOffset: 1, Column: 10, IsInlineFrame: true }
          - { Function: 0x6624a482261904e9, LineOffset: 1, Column: 17, IsInlineFrame: false }
          - { Function: 0xad571b8d7ec51272, LineOffset: 1, Column: 17, IsInlineFrame: false }
          - { Function: 0xdb956436e78dd5fa, LineOffset: 4, Column: 5, IsInlineFrame: false }
        MemInfoBlock:
          AllocCount:      3
          TotalSize:       48
          TotalLifetime:   0
          TotalLifetimeAccessDensity: 18000
    CallSites:
      - Frames:
          - { Function: 0xcf6ec5017784b4e6, LineOffset: 1, Column: 10, IsInlineFrame: true }
          - { Function: 0x6624a482261904e9, LineOffset: 1, Column: 17, IsInlineFrame: false }
  - GUID:            0xdb956436e78dd5fa
    CallSites:
      - Frames:
          - { Function: 0xdb956436e78dd5fa, LineOffset: 1, Column: 3, IsInlineFrame: false }
      - Frames:
          - { Function: 0xdb956436e78dd5fa, LineOffset: 4, Column: 5, IsInlineFrame: false }
  - GUID:            0xad571b8d7ec51272
    CallSites:
      - Frames:
          - { Function: 0xad571b8d7ec51272, LineOffset: 1, Column: 17, IsInlineFrame: false }
  - GUID:            0xcf6ec5017784b4e6
    AllocSites:
      - Callstack:
          - { Function: 0xcf6ec5017784b4e6, LineOffset: 1, Column: 10, IsInlineFrame: true }
          - { Function: 0x6624a482261904e9, LineOffset: 1, Column: 17, IsInlineFrame: false }
          - { Function: 0xdb956436e78dd5fa, LineOffset: 1, Column: 3, IsInlineFrame: false }
        MemInfoBlock:
          AllocCount:      1
          TotalSize:       1000
          TotalLifetime:   1100
          TotalLifetimeAccessDensity: 0
      - Callstack:
          - { Function: 0xcf6ec5017784b4e6, LineOffset: 1, Column: 10, IsInlineFrame: true }
          - { Function: 0x6624a482261904e9, LineOffset: 1, Column: 17, IsInlineFrame: false }
          - { Function: 0xad571b8d7ec51272, LineOffset: 1, Column: 17, IsInlineFrame: false }
          - { Function: 0xdb956436e78dd5fa, LineOffset: 4, Column: 5, IsInlineFrame: false }
        MemInfoBlock:
          AllocCount:      3
          TotalSize:       48
          TotalLifetime:   0
          TotalLifetimeAccessDensity: 18000
...
