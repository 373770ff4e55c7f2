// Usage: thinlink23 [-OPTION...] OBJECT... > INDEX
// Runs LLVM 23's cloning on the summaries of objects, and writes their combined index. It stands in
// for lld, which conda-forge lacks. It lacks the headers too, so the little that is used is declared here.
#include <cstdio>
#include <fstream>
#include <iterator>
#include <list>
#include <string>

struct Text { const char *data; size_t size; };
struct Buffer { Text content, name; };
struct Callback { void *function, *state; };
// A destructor makes these come back through a pointer, as LLVM's own types do.
struct Error { void *problem; ~Error() {} };
struct Expected { void *value; bool failed : 1; ~Expected() {} };

extern "C" void LLVMParseCommandLineOptions(int, const char *const *, const char *);
extern "C" void *LLVMContextCreate();
Expected readIndex(Buffer) asm("_ZN4llvm21getModuleSummaryIndexENS_15MemoryBufferRefE");
Error addToIndex(Buffer, void *index) asm("_ZN4llvm22readModuleSummaryIndexENS_15MemoryBufferRefERNS_18ModuleSummaryIndexE");
void setFlags(void *index, unsigned long) asm("_ZN4llvm18ModuleSummaryIndex8setFlagsEm");
void makePass(void *pass, void *index, bool) asm("_ZN4llvm28MemProfContextDisambiguationC1EPKNS_18ModuleSummaryIndexEb");
void runPass(void *pass, void *index, Callback prevails, void *context, Callback remark) asm(
    "_ZN4llvm28MemProfContextDisambiguation3runERNS_18ModuleSummaryIndexENS_12function_refIFbmPKNS_18GlobalValueSum"
    "maryEEEERNS_11LLVMContextENS3_IFvNS_9StringRefESB_RKNS_5TwineEEEE");
void *standardOutput() asm("_ZN4llvm4outsEv");
void writeIndex(void *index, void *out, void *, void *) asm(
    "_ZN4llvm16writeIndexToFileERKNS_18ModuleSummaryIndexERNS_11raw_ostreamEPKSt3mapINSt7__cxx1112basic_stringIcSt1"
    "1char_traitsIcESaIcEEENS_8DenseMapImPNS_18GlobalValueSummaryENS_12DenseMapInfoImvEENS_6detail12DenseMapPairImS"
    "E_EEEESt4lessIvESaISt4pairIKSB_SK_EEEPKNS_11SmallPtrSetISE_Lj0EEE");

static bool prevails() { return true; }
static void remark() {}

int main(int argc, char **argv) {
  int options = 1;
  while (options < argc && argv[options][0] == '-') options++;
  LLVMParseCommandLineOptions(options, argv, "");

  std::list<std::string> contents;
  void *index = nullptr;
  for (int i = options; i < argc; i++) {
    std::ifstream file(argv[i], std::ios::binary);
    std::string &content = contents.emplace_back(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
    Buffer buffer{{content.data(), content.size()}, {argv[i], std::char_traits<char>::length(argv[i])}};
    if (index) {
      if (addToIndex(buffer, index).problem) return std::fprintf(stderr, "cannot read %s\n", argv[i]), 1;
      continue;
    }
    Expected first = readIndex(buffer);
    if (first.failed) return std::fprintf(stderr, "cannot read %s\n", argv[i]), 1;
    index = first.value;
  }
  const unsigned long supportsHints = 1 << 8;
  setFlags(index, supportsHints);

  alignas(16) static char pass[4096];
  makePass(pass, nullptr, false);
  runPass(pass, index, {(void *)prevails, nullptr}, LLVMContextCreate(), {(void *)remark, nullptr});
  writeIndex(index, standardOutput(), nullptr, nullptr);
}
