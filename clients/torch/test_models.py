"""Whole models: tiny random ones, or with --pretrained the real ones."""

import pytest
import transformers
from comparison import assert_same_as_on_cpu, gradients

import torch

SMALL = {"vocab_size": 211, "hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}
ENDS = {"bos_token_id": 0, "eos_token_id": 0, "initializer_range": 0.1}
DECODERS = {
    "distilbert/distilgpt2": transformers.GPT2Config(**SMALL, **ENDS),
    "HuggingFaceTB/SmolLM2-135M-Instruct": transformers.LlamaConfig(
        **SMALL, **ENDS, num_key_value_heads=2, intermediate_size=96
    ),
}
each_decoder = pytest.mark.parametrize("name", DECODERS)
each_attention = pytest.mark.parametrize("attention", ["eager", "sdpa"])


@pytest.fixture
def load(request):
    def load(kind, name, tiny, attention, **settings):
        if request.config.getoption("pretrained"):
            return kind.from_pretrained(name, attn_implementation=attention, dtype=torch.float32, **settings).eval()
        tiny.update(settings)
        return kind.from_config(tiny, attn_implementation=attention).eval()

    return load


def batch(device, padding):
    """Two rows of tokens, the second shorter."""
    mask = torch.ones(2, 12, dtype=torch.int64)
    mask[1, padding] = 0
    return {"input_ids": torch.randint(1, 200, (2, 12)).to(device), "attention_mask": mask.to(device)}


@each_decoder
@each_attention
def test_generation(load, name, attention):
    def work(device):
        model = load(transformers.AutoModelForCausalLM, name, DECODERS[name], attention).to(device)
        settings = {"max_new_tokens": 6, "pad_token_id": 0, "return_dict_in_generate": True, "output_logits": True}
        padded = batch(device, slice(3))
        results = {}
        for form, inputs in [("padded", padded), ("single", {key: it[:1] for key, it in padded.items()})]:
            result = model.generate(**inputs, do_sample=False, **settings)
            results |= {f"{form} tokens": result.sequences, f"{form} logits": torch.stack(result.logits)}
        sampled = model.generate(**padded, do_sample=True, top_k=3, top_p=0.9, **settings)
        likeliest = torch.stack(sampled.logits, 1).topk(3).indices.cpu()
        assert (likeliest[:, 0] == sampled.sequences[:, 12, None].cpu()).any(1).all()
        return results

    assert_same_as_on_cpu(work)


@each_decoder
@each_attention
def test_a_step_of_fine_tuning(load, name, attention):
    def work(device):
        model = load(transformers.AutoModelForCausalLM, name, DECODERS[name], attention).to(device)
        inputs = batch(device, slice(9, None))
        labels = inputs["input_ids"].masked_fill(inputs["attention_mask"] == 0, -100)
        before = model(**inputs, labels=labels).loss
        before.backward()
        torch.optim.SGD(model.parameters(), 1e-3).step()
        after = model(**inputs, labels=labels).loss
        assert after < before
        return {"before": before.detach(), "after": after.detach(), **gradients(model)}

    assert_same_as_on_cpu(work)


@each_attention
def test_bert(load, attention):
    def work(device):
        # The card's GELU is the form with tanh.
        form = "gelu" if device == "npu" else "gelu_pytorch_tanh"
        tiny = transformers.BertConfig(**SMALL, intermediate_size=96, initializer_range=0.1)
        model = load(transformers.AutoModel, "google-bert/bert-base-uncased", tiny, attention, hidden_act=form)
        torch.manual_seed(0)
        with torch.no_grad():
            return dict(model.to(device)(**batch(device, slice(9, None))))

    assert_same_as_on_cpu(work)


def test_both_passes_of_resnet_18(request):
    size, widths = (96, [64, 128, 256, 512]) if request.config.getoption("pretrained") else (64, [8, 8, 16, 16])

    def work(device):
        config = transformers.ResNetConfig(
            layer_type="basic", depths=[2] * 4, embedding_size=widths[0], hidden_sizes=widths, num_labels=10
        )
        model = transformers.ResNetForImageClassification(config).to(device).train()
        result = model(torch.randn(2, 3, size, size).to(device), labels=torch.tensor([3, 7]).to(device))
        result.loss.backward()
        return {"logits": result.logits.detach(), **gradients(model), **dict(model.named_buffers())}

    assert_same_as_on_cpu(work)


RECURRENT = {
    "LSTM": lambda: torch.nn.LSTM(5, 7, batch_first=True),
    "GRU": lambda: torch.nn.GRU(5, 7, num_layers=2, bidirectional=True),
}


@pytest.mark.parametrize("name", RECURRENT)
def test_both_passes_of_a_recurrent_layer(name):
    def work(device):
        layer = RECURRENT[name]().to(device)
        x = torch.randn(3, 4, 5).to(device).requires_grad_()
        first, rest = layer(x)
        results = [first, *rest] if isinstance(rest, tuple) else [first, rest]
        sum(it.square().sum() for it in results).backward()
        with torch.no_grad():
            results += [x.grad, layer.eval()(x)[0]]
        return {f"result {at}": it.detach() for at, it in enumerate(results)} | gradients(layer)

    assert_same_as_on_cpu(work)
