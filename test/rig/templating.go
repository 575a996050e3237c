package rig

import (
	"context"
	"fmt"
	"maps"
	"net"
	"strings"
	"text/template"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
)

const resourceNameAnnotation = "gotemplating.fn.crossplane.io/composition-resource-name"

// templating stands in for function-go-templating, which needs a newer Go and
// always opens port 8080. It runs an inline template with no extra functions.
// The end-to-end suite checks that the real one gives the same examples.
type templating struct {
	fnv1.UnimplementedFunctionRunnerServiceServer
}

func serveTemplating() (address string, stop func(), err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, err
	}
	server := grpc.NewServer()
	fnv1.RegisterFunctionRunnerServiceServer(server, templating{})
	go func() { _ = server.Serve(listener) }()
	return listener.Addr().String(), server.Stop, nil
}

func (templating) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	t, err := template.New("inline").Parse(Object{req.GetInput()}.Text("inline.template"))
	if err != nil {
		return nil, fmt.Errorf("the stand-in for function-go-templating has only Go's own template functions: %w", err)
	}
	data, err := Parse(ToJSON(req))
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	if err := t.Execute(&text, data[0].AsMap()); err != nil {
		return nil, err
	}
	objects, err := Parse(text.String())
	if err != nil {
		return nil, err
	}
	desired := &fnv1.State{Composite: req.GetDesired().GetComposite(), Resources: map[string]*fnv1.Resource{}}
	maps.Copy(desired.Resources, req.GetDesired().GetResources())
	for _, o := range objects {
		annotations := o.Get("metadata.annotations").GetStructValue().GetFields()
		desired.Resources[annotations[resourceNameAnnotation].GetStringValue()] = &fnv1.Resource{Resource: o.Struct}
		delete(annotations, resourceNameAnnotation)
	}
	return &fnv1.RunFunctionResponse{
		Meta:    &fnv1.ResponseMeta{Tag: req.GetMeta().GetTag()},
		Desired: desired,
		Context: req.GetContext(),
	}, nil
}
