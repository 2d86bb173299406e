"""Converts SmolLM2 and whisper-tiny from the Hugging Face hub to ggml's files, without PyTorch."""

import json
import re
import struct
from pathlib import Path
from typing import Any

import gguf
import numpy as np
import safetensors
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray

SMOLLM2 = "HuggingFaceTB/SmolLM2-135M-Instruct"
WHISPER_TINY = "openai/whisper-tiny"

# From the names of Transformers to those of whisper.cpp, applied in order.
WHISPER_NAMES = [
    (r"^model\.", ""),
    (r"\.layers\.", ".blocks."),
    (r"\.final_layer_norm\.", ".mlp_ln."),
    (r"_attn_layer_norm\.", "_attn_ln."),
    (r"\.self_attn", ".attn"),
    (r"\.encoder_attn", ".cross_attn"),
    (r"\.q_proj\.", ".query."),
    (r"\.k_proj\.", ".key."),
    (r"\.v_proj\.", ".value."),
    (r"\.out_proj\.", ".out."),
    (r"\.fc1\.", ".mlp.0."),
    (r"\.fc2\.", ".mlp.2."),
    (r"^encoder\.layer_norm", "encoder.ln_post"),
    (r"^decoder\.layer_norm", "decoder.ln"),
    (r"embed_positions\.weight", "positional_embedding"),
    (r"embed_tokens", "token_embedding"),
]


def read_json(model: str, name: str) -> Any:
    return json.loads(Path(hf_hub_download(model, name)).read_bytes())


def read_weights(model: str) -> dict[str, NDArray[np.float32]]:
    weights = {}
    for name, tensor in safetensors.deserialize(Path(hf_hub_download(model, "model.safetensors")).read_bytes()):
        if tensor["dtype"] == "BF16":
            values = (np.frombuffer(tensor["data"], np.uint16).astype(np.uint32) << 16).view(np.float32)
        else:
            values = np.frombuffer(tensor["data"], np.float32)
        weights[name] = values.reshape(tensor["shape"])
    return dict(sorted(weights.items()))


def write_smollm2(path: Path) -> None:
    config, tokenizer = read_json(SMOLLM2, "config.json"), read_json(SMOLLM2, "tokenizer.json")
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_F16)

    vocabulary, special = tokenizer["model"]["vocab"], {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges(
        [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    )
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, values in read_weights(SMOLLM2).items():
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring channels, and Transformers the two halves of a head.
            values = values.reshape(count, 2, -1, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
        stored = values.astype(np.float16 if values.ndim > 1 else np.float32)
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), stored)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def write_whisper(path: Path, header: Path) -> None:
    """`header` is whisper.cpp's own test model, which has the sizes, filters and vocabulary, and no weights."""
    with path.open("wb") as file:
        file.write(header.read_bytes())
        for name, values in read_weights(WHISPER_TINY).items():
            for pattern, replacement in WHISPER_NAMES:
                name = re.sub(pattern, replacement, name)
            is_half = values.ndim > 1 and "positional" not in name
            shape = (*values.shape, 1) if re.search(r"conv\d\.bias", name) else values.shape
            file.write(struct.pack(f"<{3 + len(shape)}i", len(shape), len(name), is_half, *reversed(shape)))
            file.write(name.encode() + values.astype(np.float16 if is_half else np.float32).tobytes())
