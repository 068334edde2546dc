"""The smallest use of libmsfreq through a raw FFI. For real work, use the package in bindings/.

python3 fit.py data/kjv-words.tsv
"""

import os
import sys
from ctypes import CDLL, byref, c_char_p, c_void_p

library = CDLL("libmsfreq.so.0")
for constructor in library.msfreq_error_new, library.msfreq_reader_new, library.msfreq_fitter_new:
    constructor.restype = c_void_p
library.msfreq_error_message.restype = library.msfreq_analysis_verdict.restype = c_char_p

error = c_void_p(library.msfreq_error_new())
reader, fitter = c_void_p(library.msfreq_reader_new()), c_void_p(library.msfreq_fitter_new())
data, analysis = c_void_p(), c_void_p()
failed = library.msfreq_reader_read_file(reader, os.fsencode(sys.argv[1]), byref(data), error)
if failed or library.msfreq_fitter_analyse(fitter, None, data, None, byref(analysis), error):
    sys.exit(library.msfreq_error_message(error).decode(errors="replace"))
print(library.msfreq_analysis_verdict(analysis).decode())
