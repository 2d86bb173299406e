//! The operators that `torch-npu` asks for and aclsim lacks. The adapter looks here last, and a refusal in phase one raises
//! at the user's line. Without the symbol it would turn to the single-operator interface.
//!
//! A name that it only probes for, to fall back on an older operator or on PyTorch's own code, must not be listed.

macro_rules! absent_operators {
    ($($name:ident)*) => {
        $(absent!(concat!("aclnn", stringify!($name), "GetWorkspaceSize"), concat!("aclnn", stringify!($name)));)*
        $(absent!(concat!("aclnn", stringify!($name)));)*
    };
}

absent_operators! {
    Acos Acosh AdaptiveAvgPool3d AdaptiveAvgPool3dBackward AdaptiveMaxPool2d AdaptiveMaxPool2dBackward AddLayerNorm
    AddLayerNormGrad AddLora AddRelu AddRmsNormCast AddRmsNormDynamicMxQuant AddRmsNormDynamicQuantV2 AddRmsNormQuant
    Addbmm Addmv Addr AdvanceStep AdvanceStepV2 AffineGrid AllGatherMatmul AllGatherMatmulV2 AlltoAllMatmul
    AlltoAllMatmulV2 AlltoAllQuantMatmul AlltoAllQuantMatmulV2 AlltoAllvGroupedMatMul AlltoAllvGroupedMatMulV2
    AlltoAllvQuantGroupedMatMul AlltoAllvQuantGroupedMatMulV2 Amax Amin Aminmax AminmaxAll AminmaxDim AngleV2
    AntiMxQuant ApplyAdam ApplyAdamW ApplyRotaryPosEmb ApplyTopKTopP ArgMin AscendAntiQuant AscendQuant Asin Asinh Atan
    Atan2 Atanh AttentionToFFN AttentionUpdate AttentionWorkerCombine AvgPool2dBackward AvgPool3d AvgPool3dBackward
    BatchNormElemt BatchNormElemtBackward BatchNormGatherStatsWithCounts BatchNormReduce BatchNormReduceBackward
    BatchNormStats BinaryCrossEntropy BinaryCrossEntropyBackward BinaryCrossEntropyWithLogits
    BinaryCrossEntropyWithLogitsBackward Bincount BitwiseAndScalar BitwiseOrScalar BitwiseXorScalar BitwiseXorTensor
    BlockSparseAttention BlockSparseAttentionGrad CIoU Cdist CdistBackward Celu ChannelShuffle ChunkGatedDeltaRule
    ClippedSwiglu CoalesceSparse Complex ConfusionTranspose Cosh CrossEntropyLoss CrossEntropyLossGrad CtcLoss
    CtcLossBackward Cummax Cummin Cumprod DeepNorm DeepNormGrad DeformableConv2d DeformableConv2dBackward
    DenseLightningIndexerGradKLLoss DenseLightningIndexerSoftmaxLse DequantBias DequantRopeQuantKvcache
    DequantSwigluQuant DistributeBarrier DropoutGenMaskV2Tensor DropoutV3 DualLevelQuantMatmulWeightNz
    DynamicBlockMxQuant DynamicBlockQuant DynamicDualLevelMxQuant DynamicMxQuant DynamicMxQuantWithDualAxis DynamicQuant
    EluBackward EmbeddingBag EmbeddingRenorm Equal Erf Erfc Erfinv Exp2 Expm1 Eye FFNToAttention FFNV2
    FakeQuantPerChannelAffineCachemask FakeQuantPerTensorAffineCachemask FastGelu FastGeluBackward FfnWorkerBatching
    FlashAttentionScoreGradV2 FlashAttentionScoreGradV3 FlashAttentionScoreGradV4 FlashAttentionScoreV2
    FlashAttentionScoreV3 FlashAttentionScoreV4 FlashAttentionUnpaddingScoreGrad FlashAttentionUnpaddingScoreGradV2
    FlashAttentionUnpaddingScoreGradV3 FlashAttentionUnpaddingScoreGradV5 FlashAttentionVarLenScore
    FlashAttentionVarLenScoreV2 FlashAttentionVarLenScoreV3 FlashAttentionVarLenScoreV5 FlatQuant Flip Floor FloorDivide
    FloorDivides FmodScalar FmodTensor ForeachAddList ForeachAddScalar ForeachAddcdivScalar ForeachAddcmulScalar
    ForeachAddcmulScalarList ForeachDivScalar ForeachMaximumScalar ForeachMinimumScalar ForeachMulScalar
    ForeachPowScalar ForeachRoundOffNumber ForeachSubList ForeachSubScalar Frac FusedCausalConv1d
    FusedCrossEntropyLossWithMaxSum FusedFloydAttention FusedFloydAttentionGrad FusedInferAttentionScoreV3
    FusedInferAttentionScoreV4 FusedInferAttentionScoreV5 FusedLinearCrossEntropyLossGrad FusedLinearOnlineMaxSum
    FusedMatmul FusedQuantMatmul FusedQuantMatmulWeightNz FusedSgd GRU GRUBackward GatherPaKvCache Gcd GeGluV3Backward
    GeluBackwardV2 GeluMul GeluQuant GemmaRmsNorm Glu GluBackward GridSampler2D GridSampler2DBackward GridSampler3D
    GridSampler3DBackward GroupNormBackward GroupNormSilu GroupNormSwish GroupNormSwishGrad GroupQuant
    GroupedDynamicBlockQuant GroupedDynamicMxQuant GroupedMatMulAlltoAllv GroupedMatMulAlltoAllvV2 GroupedMatmul
    GroupedMatmulAdd GroupedMatmulFinalizeRoutingV2 GroupedMatmulFinalizeRoutingWeightNz GroupedMatmulSwigluQuantV2
    GroupedMatmulSwigluQuantWeightNZ GroupedMatmulSwigluQuantWeightNzV2 GroupedMatmulWeightNz GroupedQuantMax HansDecode
    HansEncode Hardshrink HardshrinkBackward HardsigmoidBackward HardswishBackward Hardtanh HardtanhBackward Histc
    Im2colBackward IncreFlashAttentionV4 IndexAddV2 InplaceAcos InplaceAcosh InplaceAddRelu InplaceAddRmsNorm
    InplaceAddr InplaceAsin InplaceAsinh InplaceAtan InplaceAtan2 InplaceAtanh InplaceAttentionWorkerScheduler
    InplaceBitwiseAndScalar InplaceBitwiseXorScalar InplaceBitwiseXorTensor InplaceCelu InplaceCosh InplaceErf
    InplaceErfc InplaceErfinv InplaceExp2 InplaceExpm1 InplaceFfnWorkerScheduler InplaceFillDiagonal InplaceFillTensor
    InplaceFloor InplaceFloorDivide InplaceFloorDivides InplaceFmodScalar InplaceFmodTensor InplaceFrac
    InplaceFusedCausalConv1d InplaceHardtanh InplaceLog10 InplaceLog1p InplaceLog2 InplaceLogicalAnd InplaceLogicalOr
    InplaceMaskedFillTensor InplaceMaskedScatter InplaceMish InplaceNanToNum InplaceNormalTensor InplacePut
    InplaceQuantScatter InplaceRReluWithNoise InplaceRandomTensor InplaceRandomWithoutFromTo
    InplaceRandomWithoutFromToTensor InplaceRemainderTensorScalar InplaceRemainderTensorTensor InplaceRenorm
    InplaceRoundDecimals InplaceScatterUpdate InplaceSinc InplaceSinh InplaceTan InplaceUniformTensor
    InplaceXLogYScalarOther InterleaveRope Inverse Iou IsClose IsInScalarTensor IsInTensorScalar IsNegInf IsPosInf KlDiv
    KlDivBackward KlDivTargetBackward Kthvalue KvQuantSparseFlashAttention KvQuantSparseFlashAttentionV2
    KvRmsNormRopeCache L1Loss L1LossBackward LSTM LeakyReluBackward LeftShift LeftShifts LessScalar LightningIndexer
    LightningIndexerGrad LinalgCross LinalgQr Linspace Log10 Log1p Log2 LogAddExp LogAddExp2 LogSigmoid
    LogSigmoidBackward LogSigmoidForward LogSpace LogSumExp LogicalAnd LogicalOr LogicalXor LstmBackward
    MaskedCausalConv1d MaskedCausalConv1dBackward MaskedScale MaskedSoftmaxWithRelPosBias MatmulAllReduce
    MatmulAllReduceV2 MatmulAllReduceV3 MatmulAlltoAll MatmulAlltoAllV2 MatmulCompressDequant MatmulReduceScatter
    MatmulReduceScatterV2 MaxPool3dWithArgmax MaxPool3dWithArgmaxBackward MaxUnpool2d MaxUnpool3d Maximum Median
    MedianDim MhcPost MhcSinkhorn MhcSinkhornBackward Minimum Mish MishBackward MlaPrologV2WeightNz MlaPrologV3WeightNz
    MoeComputeExpertTokens MoeDistributeCombine MoeDistributeCombineAddRmsNorm MoeDistributeCombineV2
    MoeDistributeDispatch MoeDistributeDispatchV2 MoeFinalizeRouting MoeGatingTopK MoeGatingTopKBackward
    MoeGatingTopKSoftmax MoeGatingTopKSoftmaxV2 MoeGatingTopKV2 MoeInitRouting MoeInitRoutingQuantV2 MoeInitRoutingV2
    MoeInitRoutingV3 MoeReRouting MoeTokenPermute MoeTokenPermuteGrad MoeTokenPermuteWithRoutingMap
    MoeTokenPermuteWithRoutingMapGrad MoeTokenUnpermute MoeTokenUnpermuteGrad MoeTokenUnpermuteWithRoutingMap
    MoeTokenUnpermuteWithRoutingMapGrad MoeUpdateExpert MseLoss MseLossBackward MultilabelMarginLoss MultinomialTensor
    NLLLoss2d NLLLoss2dBackward NanMedian NanMedianDim NanToNum NsaCompress NsaCompressAttention
    NsaCompressAttentionInfer NsaCompressGrad NsaCompressWithCache NsaSelectedAttention NsaSelectedAttentionGrad
    NsaSelectedAttentionInfer ObfuscationCalculateV2 ObfuscationSetupV2 OneHot Pdist Polar Prelu PreluBackward Prod
    ProdDim PromptFlashAttentionV3 QkvRmsNormRopeCache QuantBatchMatmulInplaceAdd QuantConvolution
    QuantFlashAttentionScore QuantFlashAttentionScoreGrad QuantGroupedMatMulAlltoAllv QuantGroupedMatMulAlltoAllvV2
    QuantGroupedMatmulDequant QuantGroupedMatmulDequantWeightNZ QuantGroupedMatmulInplaceAdd QuantLightningIndexer
    QuantMatmulAllReduce QuantMatmulAllReduceV2 QuantMatmulAllReduceV3 QuantMatmulAllReduceV4 QuantMatmulAllReduceV5
    QuantMatmulAlltoAll QuantMatmulAlltoAllV2 QuantMatmulDequant QuantMatmulReduceSumWeightNz QuantMatmulV5
    QuantMatmulWeightNz QuantMax Quantize ROIAlign ROIAlignBackward RReluWithNoise Range RecurrentGatedDeltaRule
    ReduceNansum ReflectionPad1dBackward ReflectionPad2d ReflectionPad2dBackward ReflectionPad3d ReflectionPad3dBackward
    RemainderScalarTensor RemainderTensorScalar RemainderTensorTensor Renorm RepeatInterleaveGrad ReplicationPad1d
    ReplicationPad1dBackward ReplicationPad2d ReplicationPad2dBackward ReplicationPad3d ReplicationPad3dBackward
    ReselectStaticKernel ReselectStaticKernelWithPath RightShift RingAttentionUpdateV2 RmsNormDynamicMxQuant RmsNormGrad
    RmsNormGradQuant RmsNormQuant RmsNormQuantV3 RopeWithSinCosCache RotaryPositionEmbeddingGrad RotateQuant Round
    RoundDecimals ScaledMaskedSoftmaxBackward ScatterList ScatterNdUpdate ScatterPaCache ScatterPaKvCache SearchSorted
    SearchSorteds Signbit SilentCheck SilentCheckV2 SimThreadExponential Sinc Sinh Sleep Slogdet SmoothL1Loss
    SmoothL1LossBackward SoftMarginLoss SoftMarginLossBackward SoftplusBackward Softshrink SoftshrinkBackward
    SparseFlashAttention SparseFlashAttentionGrad SparseFlashAttentionV2 SparseLightningIndexerGradKLLoss
    SparseLightningIndexerGradKLLossV2 SplitWithSize Std StdMeanCorrection StridedSlice Svd SwiGluGrad SwiGluQuantV2
    SwigluBackwardMxQuantWithDualAxis SwigluGroupQuant SwigluGroupQuantGrad SwigluMxQuant SwigluMxQuantWithDualAxis
    SyncBatchNormGatherStats Tan ThnnFusedLstmCell ThnnFusedLstmCellBackward TopKTopPSample Trace TransQuantParamV2
    TransposeBatchMatMul TransposeBatchMatMulWeightNz TransposeQuantBatchMatMul Trunc Unique Unique2 UniqueConsecutive
    UniqueDim UpsampleBicubic2d UpsampleBicubic2dBackward UpsampleBilinear2d UpsampleBilinear2dBackward UpsampleLinear1d
    UpsampleLinear1dBackward UpsampleNearest1d UpsampleNearest1dBackward UpsampleNearest2dBackward UpsampleNearest3d
    UpsampleNearest3dBackward UpsampleTrilinear3d UpsampleTrilinear3dBackward VarCorrection VarMean
    WeightQuantBatchMatmulNz WeightQuantBatchMatmulV3 WeightQuantMatmulAllReduce WeightQuantMatmulAllReduceV2
    WeightQuantPreprocess XLogYScalarOther XLogYScalarSelf XLogYTensor
}
