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
    AddLayerNormGrad AddLora AddRmsNormDynamicMxQuant AdvanceStep AdvanceStepV2 AllGatherMatmul AllGatherMatmulV2
    AlltoAllMatmul AlltoAllMatmulV2 AlltoAllQuantMatmul AlltoAllQuantMatmulV2 AlltoAllvGroupedMatMul
    AlltoAllvGroupedMatMulV2 AlltoAllvQuantGroupedMatMul AlltoAllvQuantGroupedMatMulV2 AntiMxQuant AttentionToFFN
    AttentionUpdate AttentionWorkerCombine BlockSparseAttention BlockSparseAttentionGrad CIoU ChunkGatedDeltaRule
    ClippedSwiglu CoalesceSparse ConfusionTranspose DeepNorm DeepNormGrad DeformableConv2d DeformableConv2dBackward
    DenseLightningIndexerGradKLLoss DenseLightningIndexerSoftmaxLse DequantBias DequantRopeQuantKvcache
    DistributeBarrier DualLevelQuantMatmulWeightNz DynamicBlockMxQuant DynamicBlockQuant DynamicDualLevelMxQuant
    DynamicMxQuant DynamicMxQuantWithDualAxis FFNToAttention FFNV2 FfnWorkerBatching FlashAttentionScoreGradV2
    FlashAttentionScoreGradV3 FlashAttentionScoreV2 FlashAttentionScoreV3 FlashAttentionUnpaddingScoreGrad
    FlashAttentionUnpaddingScoreGradV2 FlashAttentionUnpaddingScoreGradV3 FlashAttentionUnpaddingScoreGradV5
    FlashAttentionVarLenScore FlashAttentionVarLenScoreV2 FlashAttentionVarLenScoreV3 FlashAttentionVarLenScoreV5
    FlatQuant FusedCausalConv1d FusedCrossEntropyLossWithMaxSum FusedFloydAttention FusedFloydAttentionGrad
    FusedInferAttentionScoreV5 FusedLinearCrossEntropyLossGrad FusedLinearOnlineMaxSum FusedMatmul FusedQuantMatmul
    FusedQuantMatmulWeightNz GatherPaKvCache GeluQuant GroupNormSwish GroupNormSwishGrad GroupQuant
    GroupedDynamicBlockQuant GroupedDynamicMxQuant GroupedMatMulAlltoAllv GroupedMatMulAlltoAllvV2 GroupedMatmulAdd
    GroupedMatmulFinalizeRoutingV2 GroupedMatmulFinalizeRoutingWeightNz GroupedMatmulSwigluQuantV2
    GroupedMatmulSwigluQuantWeightNZ GroupedMatmulSwigluQuantWeightNzV2 GroupedQuantMax HansDecode HansEncode
    InplaceAttentionWorkerScheduler InplaceFfnWorkerScheduler InplaceFusedCausalConv1d InplaceQuantScatter Iou
    KvQuantSparseFlashAttention KvQuantSparseFlashAttentionV2 KvRmsNormRopeCache LessScalar LightningIndexer
    LightningIndexerGrad MaskedCausalConv1d MaskedCausalConv1dBackward MaskedSoftmaxWithRelPosBias MatmulAllReduce
    MatmulAllReduceV2 MatmulAllReduceV3 MatmulAlltoAll MatmulAlltoAllV2 MatmulCompressDequant MatmulReduceScatter
    MatmulReduceScatterV2 MhcPost MhcSinkhorn MhcSinkhornBackward MlaPrologV2WeightNz MlaPrologV3WeightNz
    MoeDistributeCombine MoeDistributeCombineAddRmsNorm MoeDistributeCombineV2 MoeDistributeDispatch
    MoeDistributeDispatchV2 MoeGatingTopKBackward MoeGatingTopKV2 MoeInitRoutingQuantV2 MoeReRouting MoeTokenPermuteGrad
    MoeTokenPermuteWithRoutingMap MoeTokenPermuteWithRoutingMapGrad MoeTokenUnpermuteGrad
    MoeTokenUnpermuteWithRoutingMap MoeTokenUnpermuteWithRoutingMapGrad MoeUpdateExpert NsaCompress NsaCompressAttention
    NsaCompressAttentionInfer NsaCompressGrad NsaCompressWithCache NsaSelectedAttention NsaSelectedAttentionGrad
    NsaSelectedAttentionInfer ObfuscationCalculateV2 ObfuscationSetupV2 QkvRmsNormRopeCache QuantBatchMatmulInplaceAdd
    QuantConvolution QuantFlashAttentionScore QuantFlashAttentionScoreGrad QuantGroupedMatMulAlltoAllv
    QuantGroupedMatMulAlltoAllvV2 QuantGroupedMatmulDequant QuantGroupedMatmulDequantWeightNZ
    QuantGroupedMatmulInplaceAdd QuantLightningIndexer QuantMatmulAllReduce QuantMatmulAllReduceV2
    QuantMatmulAllReduceV3 QuantMatmulAllReduceV4 QuantMatmulAllReduceV5 QuantMatmulAlltoAll QuantMatmulAlltoAllV2
    QuantMatmulDequant QuantMatmulReduceSumWeightNz QuantMax ROIAlign ROIAlignBackward RecurrentGatedDeltaRule
    ReselectStaticKernel ReselectStaticKernelWithPath RingAttentionUpdateV2 RmsNormDynamicMxQuant RmsNormGradQuant
    RmsNormQuantV3 RotateQuant ScaledMaskedSoftmaxBackward ScatterList ScatterPaCache SilentCheck SilentCheckV2 Sleep
    SparseFlashAttention SparseFlashAttentionGrad SparseFlashAttentionV2 SparseLightningIndexerGradKLLoss
    SparseLightningIndexerGradKLLossV2 SwiGluQuantV2 SwigluBackwardMxQuantWithDualAxis SwigluGroupQuant
    SwigluGroupQuantGrad SwigluMxQuant SwigluMxQuantWithDualAxis TopKTopPSample TransposeBatchMatMulWeightNz
    TransposeQuantBatchMatMul WeightQuantBatchMatmulNz WeightQuantBatchMatmulV3 WeightQuantMatmulAllReduce
    WeightQuantMatmulAllReduceV2 WeightQuantPreprocess
}
