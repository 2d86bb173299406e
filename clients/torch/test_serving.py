"""The fused operators of inference servers, called as they do through `torch_npu.npu_*`."""

import pytest
import torch_npu
from torch.nn import functional

import torch


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def close(actual, expected, tolerance=1e-2):
    torch.testing.assert_close(actual.cpu().float(), expected.float(), atol=tolerance, rtol=tolerance)


def test_rms_norm_has_gradients():
    x, gamma, weights = torch.randn(2, 3, 16, requires_grad=True), torch.randn(16, requires_grad=True), torch.randn(16)
    (functional.rms_norm(x, [16], gamma, 1e-6) * weights).sum().backward()
    on_card = [tensor.detach().npu().requires_grad_() for tensor in (x, gamma)]
    (torch_npu.npu_rms_norm(*on_card, 1e-6)[0] * weights.npu()).sum().backward()
    close(on_card[0].grad, x.grad, 1e-4)
    close(on_card[1].grad, gamma.grad, 1e-4)


def test_a_norm_quantises_its_result():
    a, b, gamma = torch.randn(3, 64).half(), torch.randn(3, 64).half(), torch.randn(64).half()
    expected = functional.rms_norm((a + b).float(), [64], gamma.float(), 1e-6)
    inputs, scales = (a.npu(), b.npu(), gamma.npu()), torch.full([64], 0.1)
    close(torch_npu.npu_add_rms_norm_quant(*inputs, scales.npu(), None)[0].cpu() * scales, expected, 0.06)
    y, _, _, scale, _ = torch_npu.npu_add_rms_norm_dynamic_quant(*inputs)
    close(y.cpu() * scale.cpu()[:, None], expected, 0.05)


def test_a_quantised_layer():
    x, weight, scale = torch.randn(5, 2048).half(), torch.randint(-127, 128, (24, 2048)).char(), torch.rand(24) / 1000
    values, tokens = torch_npu.npu_dynamic_quant(x.npu())
    close(values.cpu() * tokens.cpu()[:, None], x, 0.02)
    arguments, expected = (values, weight.npu().T, scale.npu()), values.cpu().double() @ weight.double().T * scale
    y = torch_npu.npu_quant_matmul(*arguments, pertoken_scale=tokens, output_dtype=torch.bfloat16)
    close(y, expected * tokens.cpu()[:, None])
    close(torch_npu.npu_quant_matmul(*arguments, output_dtype=torch.float16), expected)


def test_packed_sequences_attend_to_a_paged_cache():
    query, key, value = (torch.randn(tokens, heads, 128).half() for tokens, heads in ((5, 4), (140, 2), (140, 2)))
    caches = [torch.zeros(4, 128, 2, 128).half().npu() for _ in range(2)]
    places = torch.cat((torch.arange(256, 384), torch.arange(2), torch.arange(128, 138))).int()
    torch_npu.npu_scatter_pa_kv_cache(key.npu(), value.npu(), *caches, places.npu(), cache_mode="Norm")
    result, _ = torch_npu.npu_fused_infer_attention_score(
        query.npu(),
        *(cache.flatten(2) for cache in caches),
        atten_mask=torch.ones(2048, 2048, dtype=torch.bool).triu(1).npu(),
        block_table=torch.tensor([[2, 0], [1, 0]]).int().npu(),
        actual_seq_lengths=[1, 5],
        actual_seq_lengths_kv=[130, 10],
        num_heads=4,
        num_key_value_heads=2,
        scale=128**-0.5,
        input_layout="TND",
        sparse_mode=3,
        block_size=128,
    )
    expected = []
    for parts in zip(query.split([1, 4]), key.split([130, 10]), value.split([130, 10]), strict=True):
        queries, keys = len(parts[0]), len(parts[1])
        seen = torch.ones(queries, keys, dtype=torch.bool).tril(keys - queries)
        by_head = (part.float().transpose(0, 1) for part in parts)
        expected.append(functional.scaled_dot_product_attention(*by_head, seen, enable_gqa=True).transpose(0, 1))
    close(result, torch.cat(expected))


def test_a_mixture_of_experts():
    x, logits, weights = torch.randn(6, 32).half(), torch.randn(6, 8).half(), (torch.randn(8, 32, 16) / 4).half()
    shares, experts, _ = torch_npu.npu_moe_gating_top_k_softmax(logits.npu(), None, 2)
    expanded, rows, counts, _ = torch_npu.npu_moe_init_routing_v2(
        x.npu(),
        experts,
        active_num=12,
        expert_num=8,
        expert_tokens_num_type=1,
        expert_tokens_num_flag=True,
        active_expert_range=[0, 8],
    )
    [results] = torch_npu.npu_grouped_matmul(
        [expanded], [weights.npu()], group_list=counts, split_item=2, group_type=0, group_list_type=1
    )
    best = logits.float().softmax(-1).topk(2)
    expected = torch.einsum("tk,th,tkhn->tn", best.values, x.float(), weights.float()[best.indices])
    close(torch_npu.npu_moe_token_unpermute(results, rows, shares), expected)
    close(torch_npu.npu_moe_finalize_routing(results, None, None, None, shares, rows, experts, 2), expected)
