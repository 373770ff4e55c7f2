# The same project for make, with relative paths and the system's ar.
CXXFLAGS = -std=c++17 -O3 -g -Wall -Wextra -pedantic -Werror -MMD -Istore
OUT = out

all: $(OUT)/app $(OUT)/tool

$(OUT)/app $(OUT)/tool: $(OUT)/%: $(OUT)/objects/%/main.o $(OUT)/libstore.a
	$(CXX) $(CXXFLAGS) $^ $(LDFLAGS) -o $@

$(OUT)/libstore.a: $(OUT)/objects/store/store.o $(OUT)/objects/store/reader.o
	$(AR) rcS $@ $^

$(OUT)/objects/%.o: %.cpp
	@mkdir -p $(@D)
	$(CXX) $(CXXFLAGS) -c $< -o $@

.SECONDARY:
-include $(wildcard $(OUT)/objects/*/*.d)
