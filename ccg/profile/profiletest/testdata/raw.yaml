---
# MemProfSummary:
#   Total contexts: 2
#   Total cold contexts: 0
#   Total hot contexts: 0
#   Maximum cold context total size: 0
#   Maximum warm context total size: 1000
#   Maximum hot context total size: 0
MemprofProfile:
  Summary:
    Version: 4
    NumSegments: 8
    NumMibInfo: 4
    NumAllocFunctions: 2
    NumStackOffsets: 2
  Segments:
  -
    BuildId: 6a591d42fcdc14a9a53d191b589c11e1100ab19a
    Start: 0x5627685DBE20
    End: 0x56276863B7F0
    Offset: 0x562768589000
  -
    BuildId: 521f4ab3b7a4ab184b206686ef7aa66efd675b0c
    Start: 0x7FF05109F000
    End: 0x7FF0510A0791
    Offset: 0x7FF05109F000
  -
    BuildId: 289ee39f8c07bd4fa48102dfeeb7e6f9c76158b4
    Start: 0x7FF050E99000
    End: 0x7FF050F995C9
    Offset: 0x7FF050E00000
  -
    BuildId: afaf0d02ff504709cabf85cb4bab746dd79ccf42
    Start: 0x7FF050D30000
    End: 0x7FF050DA33E1
    Offset: 0x7FF050D20000
  -
    BuildId: 48fabb246b1b0ffa238af9b86ad9738b3602a693
    Start: 0x7FF051080000
    End: 0x7FF051087F31
    Offset: 0x7FF05107D000
  -
    BuildId: 6f03384c2e3c38887dd3ba5a24b2e18c17e2f0e0
    Start: 0x7FF051060000
    End: 0x7FF0510768D1
    Offset: 0x7FF05105D000
  -
    BuildId: f87f3a7b85ecfce76226e7540bdc6dff59f799d7
    Start: 0x7FF050B65000
    End: 0x7FF050CB97FC
    Offset: 0x7FF050B3F000
  -
    BuildId: fb51d226e64a47c7bbfe72bb94203c2eae0cf185
    Start: 0x7FF0510A2000
    End: 0x7FF0510C7151
    Offset: 0x7FF0510A1000
  Records:
  -
    FunctionGUID: 14947100823380079846
    AllocSites:
    -
      Callstack:
      -
        Function: 14947100823380079846
        SymbolName: _Z4grabm
        LineOffset: 1
        Column: 10
        Inline: 1
      -
        Function: 7360188569922110697
        SymbolName: _Z4makem
        LineOffset: 1
        Column: 17
        Inline: 0
      -
        Function: 15822663052811949562
        SymbolName: main
        LineOffset: 1
        Column: 3
        Inline: 0
      MemInfoBlock:
        AllocCount: 1
        TotalAccessCount: 0
        MinAccessCount: 0
        MaxAccessCount: 0
        TotalSize: 1000
        MinSize: 1000
        MaxSize: 1000
        AllocTimestamp: 519
        DeallocTimestamp: 1619
        TotalLifetime: 1100
        MinLifetime: 1100
        MaxLifetime: 1100
        AllocCpuId: 0
        DeallocCpuId: 0
        NumMigratedCpu: 0
        NumLifetimeOverlaps: 0
        NumSameAllocCpu: 0
        NumSameDeallocCpu: 0
        DataTypeId: 0
        TotalAccessDensity: 0
        MinAccessDensity: 0
        MaxAccessDensity: 0
        TotalLifetimeAccessDensity: 0
        MinLifetimeAccessDensity: 0
        MaxLifetimeAccessDensity: 0
        AccessHistogramSize: 0
        AccessHistogram: 0
    -
      Callstack:
      -
        Function: 14947100823380079846
        SymbolName: _Z4grabm
        LineOffset: 1
        Column: 10
        Inline: 1
      -
        Function: 7360188569922110697
        SymbolName: _Z4makem
        LineOffset: 1
        Column: 17
        Inline: 0
      -
        Function: 12490482386066543218
        SymbolName: _Z7scratchv
        LineOffset: 1
        Column: 17
        Inline: 0
      -
        Function: 15822663052811949562
        SymbolName: main
        LineOffset: 4
        Column: 5
        Inline: 0
      MemInfoBlock:
        AllocCount: 3
        TotalAccessCount: 3
        MinAccessCount: 1
        MaxAccessCount: 1
        TotalSize: 48
        MinSize: 16
        MaxSize: 16
        AllocTimestamp: 519
        DeallocTimestamp: 519
        TotalLifetime: 0
        MinLifetime: 0
        MaxLifetime: 0
        AllocCpuId: 0
        DeallocCpuId: 0
        NumMigratedCpu: 0
        NumLifetimeOverlaps: 0
        NumSameAllocCpu: 2
        NumSameDeallocCpu: 2
        DataTypeId: 0
        TotalAccessDensity: 18
        MinAccessDensity: 6
        MaxAccessDensity: 6
        TotalLifetimeAccessDensity: 18000
        MinLifetimeAccessDensity: 6000
        MaxLifetimeAccessDensity: 6000
        AccessHistogramSize: 0
        AccessHistogram: 0
  -
    FunctionGUID: 7360188569922110697
    AllocSites:
    -
      Callstack:
      -
        Function: 14947100823380079846
        SymbolName: _Z4grabm
        LineOffset: 1
        Column: 10
        Inline: 1
      -
        Function: 7360188569922110697
        SymbolName: _Z4makem
        LineOffset: 1
        Column: 17
        Inline: 0
      -
        Function: 15822663052811949562
        SymbolName: main
        LineOffset: 1
        Column: 3
        Inline: 0
      MemInfoBlock:
        AllocCount: 1
        TotalAccessCount: 0
        MinAccessCount: 0
        MaxAccessCount: 0
        TotalSize: 1000
        MinSize: 1000
        MaxSize: 1000
        AllocTimestamp: 519
        DeallocTimestamp: 1619
        TotalLifetime: 1100
        MinLifetime: 1100
        MaxLifetime: 1100
        AllocCpuId: 0
        DeallocCpuId: 0
        NumMigratedCpu: 0
        NumLifetimeOverlaps: 0
        NumSameAllocCpu: 0
        NumSameDeallocCpu: 0
        DataTypeId: 0
        TotalAccessDensity: 0
        MinAccessDensity: 0
        MaxAccessDensity: 0
        TotalLifetimeAccessDensity: 0
        MinLifetimeAccessDensity: 0
        MaxLifetimeAccessDensity: 0
        AccessHistogramSize: 0
        AccessHistogram: 0
    -
      Callstack:
      -
        Function: 14947100823380079846
        SymbolName: _Z4grabm
        LineOffset: 1
        Column: 10
        Inline: 1
      -
        Function: 7360188569922110697
        SymbolName: _Z4makem
        LineOffset: 1
        Column: 17
        Inline: 0
      -
        Function: 12490482386066543218
        SymbolName: _Z7scratchv
        LineOffset: 1
        Column: 17
        Inline: 0
      -
        Function: 15822663052811949562
        SymbolName: main
        LineOffset: 4
        Column: 5
        Inline: 0
      MemInfoBlock:
        AllocCount: 3
        TotalAccessCount: 3
        MinAccessCount: 1
        MaxAccessCount: 1
        TotalSize: 48
        MinSize: 16
        MaxSize: 16
        AllocTimestamp: 519
        DeallocTimestamp: 519
        TotalLifetime: 0
        MinLifetime: 0
        MaxLifetime: 0
        AllocCpuId: 0
        DeallocCpuId: 0
        NumMigratedCpu: 0
        NumLifetimeOverlaps: 0
        NumSameAllocCpu: 2
        NumSameDeallocCpu: 2
        DataTypeId: 0
        TotalAccessDensity: 18
        MinAccessDensity: 6
        MaxAccessDensity: 6
        TotalLifetimeAccessDensity: 18000
        MinLifetimeAccessDensity: 6000
        MaxLifetimeAccessDensity: 6000
        AccessHistogramSize: 0
        AccessHistogram: 0
    CallSites:
    -
      -
        Function: 14947100823380079846
        SymbolName: _Z4grabm
        LineOffset: 1
        Column: 10
        Inline: 1
    -
      -
        Function: 7360188569922110697
        SymbolName: _Z4makem
        LineOffset: 1
        Column: 17
        Inline: 0
  -
    FunctionGUID: 15822663052811949562
    CallSites:
    -
      -
        Function: 15822663052811949562
        SymbolName: main
        LineOffset: 1
        Column: 3
        Inline: 0
    -
      -
        Function: 15822663052811949562
        SymbolName: main
        LineOffset: 4
        Column: 5
        Inline: 0
  -
    FunctionGUID: 12490482386066543218
    CallSites:
    -
      -
        Function: 12490482386066543218
        SymbolName: _Z7scratchv
        LineOffset: 1
        Column: 17
        Inline: 0
