"""Times whole models through torch-npu beside PyTorch on the CPU, each in a process of its own. See docs/pytorch.md."""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

# Each of the runs has new processes, and one more round that warms them up.
RUNS, ROUNDS = 3, 5
# In seconds. A process's idle threads spin for a while after its turn.
PAUSE = 0.3
WORKLOADS = ["training", "generation", "encoder", "resnet"]


def prepare(name: str, device: str) -> Callable[[], object]:
    """The shapes are those of distilgpt2, SmolLM2-135M, BERT and ResNet-18, with random weights."""
    import transformers

    import torch

    torch.manual_seed(0)
    tokens = torch.randint(30_000, (4, 128)).to(device)
    if name == "training":
        decoder = transformers.AutoModelForCausalLM.from_config(transformers.GPT2Config(n_layer=6)).to(device)
        steps, batch = torch.optim.AdamW(decoder.parameters()), tokens[:2]

        def step() -> object:
            steps.zero_grad()
            loss = decoder(batch, labels=batch).loss
            loss.backward()
            steps.step()
            return loss.item()

        return step
    torch.set_grad_enabled(False)
    if name == "generation":
        sizes = {"vocab_size": 49152, "hidden_size": 576, "intermediate_size": 1536, "num_hidden_layers": 30}
        config = transformers.LlamaConfig(**sizes, num_attention_heads=9, num_key_value_heads=3, pad_token_id=0)
        config.tie_word_embeddings = True
        model = transformers.AutoModelForCausalLM.from_config(config).eval().to(device)
        return lambda: model.generate(tokens[:1, :16], min_new_tokens=16, max_new_tokens=16).cpu()
    if name == "encoder":
        model = transformers.AutoModel.from_config(transformers.BertConfig()).eval().to(device)
        return lambda: model(tokens).pooler_output.cpu()
    config = transformers.ResNetConfig(layer_type="basic", depths=[2] * 4, hidden_sizes=[64, 128, 256, 512])
    model, images = transformers.AutoModel.from_config(config).eval().to(device), torch.randn(8, 3, 224, 224).to(device)
    return lambda: model(images).pooler_output.cpu()


def measure_here(name: str, device: str, is_paced: bool) -> None:
    """Prints each round's seconds and the peak resident KiB. If paced, each line of input asks for a round."""
    work = prepare(name, device)
    for _ in sys.stdin if is_paced else range(ROUNDS):
        began = time.perf_counter()
        work()
        print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, flush=True)


def start(name: str, device: str, *options: str) -> subprocess.Popen[str]:
    launcher = ["aclsim", "run", *options, "--"] if device == "npu" else []
    # Pinning OpenBLAS to an old CPU would handicap the peer.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("OPENBLAS_")}
    environment["TORCH_DEVICE_BACKEND_AUTOLOAD"] = str(int(device == "npu"))
    command = [*launcher, sys.executable, __file__, "--on", device, "--paced", name]
    return subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def require_success(process: subprocess.Popen[str]) -> None:
    if status := process.wait():
        sys.exit(f"{process.args!r} ended with status {status}")


def take_turn(process: subprocess.Popen[str]) -> tuple[float, float]:
    assert process.stdin and process.stdout
    time.sleep(PAUSE)
    print(file=process.stdin, flush=True)
    if not (answer := process.stdout.readline()):
        require_success(process)
    seconds, memory = answer.split()
    return float(seconds), float(memory)


def compare(name: str) -> list[list[float]]:
    """A row for each round. The processes take turns, so that a drift of the machine's speed meets all three."""
    with start(name, "npu") as checked, start(name, "cpu") as peer, start(name, "npu", "--no-checks") as unchecked:
        rounds = [[take_turn(process) for process in (checked, peer, unchecked)] for _ in range(1 + ROUNDS)]
    for process in (checked, peer, unchecked):
        require_success(process)
    return [
        [ours, theirs, theirs / ours, our_memory / their_memory, ours / without_checks]
        for (ours, our_memory), (theirs, their_memory), (without_checks, _) in rounds[1:]
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="WORKLOAD", help=f"of {', '.join(WORKLOADS)}; the default is all")
    parser.add_argument("--on", choices=["cpu", "npu"], help="print only the seconds and KiB there, as for a profiler")
    parser.add_argument("--paced", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(WORKLOADS):
        parser.error(f"there is no workload {min(unknown)!r}; choose from {', '.join(WORKLOADS)}")
    if not arguments.on:
        print(
            "| Workload | aclsim, s | CPU, s | Speed over the CPU's | Peak memory over it | Time over that without checks |"
        )
        print("|---" * 6 + "|")
    for name in arguments.names or WORKLOADS:
        if arguments.on:
            measure_here(name, arguments.on, arguments.paced)
            continue
        columns = zip(*(row for _ in range(RUNS) for row in compare(name)), strict=True)
        print(f"| {name} |", *(f"{statistics.median(column):.2f} |" for column in columns), flush=True)


if __name__ == "__main__":
    main()
