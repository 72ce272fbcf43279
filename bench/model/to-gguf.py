"""Downloads a Llama or Granite model from Hugging Face, and writes it as a 4-bit GGUF file for llama.cpp.

Usage: to-gguf.py NAME FILE
llama.cpp's own converter is in none of its packages, and needs PyTorch.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy
from gguf.utility import LocalTensor, SafetensorsLocal
from huggingface_hub import snapshot_download

ARCHITECTURES = {"llama": gguf.MODEL_ARCH.LLAMA, "granite": gguf.MODEL_ARCH.GRANITE}
# How a tokenizer splits a text before it merges, and what llama.cpp calls that.
SPLITTERS = {("ByteLevel",): "gpt-2", ("Digits", "ByteLevel"): "smollm"}
Q4_0, Q8_0 = gguf.GGMLQuantizationType.Q4_0, gguf.GGMLQuantizationType.Q8_0


def download(name: str, *patterns: str) -> Path:
    return Path(snapshot_download(name, allow_patterns=list(patterns), ignore_patterns=["*/*"]))


def add_shape(writer: gguf.GGUFWriter, config: dict) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    if config["model_type"] == "granite":
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])


def splitters_of(tokenizer: dict) -> tuple[str, ...]:
    whole = tokenizer["pre_tokenizer"] or {}
    return tuple(step.get("type") for step in whole.get("pretokenizers", [whole]))


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path, tokenizer: dict) -> None:
    added = {token["id"]: token for token in tokenizer["added_tokens"]}
    texts = {number: text for text, number in tokenizer["model"]["vocab"].items()}
    texts |= {number: token["content"] for number, token in added.items()}
    numbers = range(len(texts))
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(SPLITTERS[splitters_of(tokenizer)])
    writer.add_token_list([texts[number] for number in numbers])
    writer.add_token_types([gguf.TokenType.CONTROL if n in added else gguf.TokenType.NORMAL for n in numbers])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def weights_of(name: str, tensor: LocalTensor, config: dict) -> numpy.ndarray:
    # A bfloat16 is the upper half of a float32.
    halves = tensor.mmap_bytes().view(numpy.uint16)
    weights = (halves.astype(numpy.uint32) << 16).view(numpy.float32).reshape(tensor.shape)
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}.get(name.split(".")[-2])
    if heads is None:
        return weights
    # Transformers rotates the two halves of a head against each other, and llama.cpp neighbouring rows.
    return weights.reshape(heads, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)


def convert(name: str, file: str) -> None:
    folder = download(name, "*.json", "merges.txt")
    config, tokenizer = (json.loads((folder / part).read_bytes()) for part in ("config.json", "tokenizer.json"))
    is_known = config["model_type"] in ARCHITECTURES and config.get("torch_dtype") == "bfloat16"
    if not is_known or config.get("rope_scaling") or splitters_of(tokenizer) not in SPLITTERS:
        sys.exit(f"{name} is not built like SmolLM2 or Granite 3. Get a GGUF file of it, and pass that with --gguf.")

    architecture = ARCHITECTURES[config["model_type"]]
    writer = gguf.GGUFWriter(file, gguf.MODEL_ARCH_NAMES[architecture])
    add_shape(writer, config)
    add_tokenizer(writer, folder, tokenizer)
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    for part in sorted(download(name, "model*.safetensors").glob("model*.safetensors")):
        with SafetensorsLocal(part) as tensors:
            for old_name, tensor in tensors.items():
                new_name = names.get_name(old_name, try_suffixes=[".weight"])
                weights = weights_of(old_name, tensor, config)
                if weights.ndim == 1:
                    writer.add_tensor(new_name, weights)
                else:
                    # The vocabulary's table also gives the output, and suffers most from rounding.
                    kind = Q4_0 if new_name.startswith("blk.") else Q8_0
                    writer.add_tensor(new_name, gguf.quants.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(*sys.argv[1:])
