package tfcode

import (
	"slices"
	"strings"
)

// A kind is what is known of one type of backend, from the source of Terraform 1.5
// and 1.17 and of OpenTofu 1.13. A setting in neither list counts as a move.
type kind struct {
	// place has the settings that name the state, with their defaults.
	place map[string]string
	// harmless has those that say how to log in, lock, encrypt or retry. A name
	// stands for its members too.
	harmless []string
	// env has the variables that stand in for a setting of place.
	env map[string]string
}

// required is the default of a setting without which the place is not known.
const required = "\x00"

// cloudBlock is the type of a cloud block, which no backend has.
const cloudBlock = "cloud"

var kinds = map[string]kind{
	"s3": {
		place: map[string]string{"bucket": required, "key": required, "workspace_key_prefix": "env:", "endpoints.s3": ""},
		harmless: strings.Fields(`access_key secret_key token profile shared_config_files shared_credentials_file
			shared_credentials_files role_arn assume_role assume_role_with_web_identity session_name external_id
			assume_role_duration_seconds assume_role_policy assume_role_policy_arns assume_role_tags
			assume_role_transitive_tag_keys acl encrypt kms_key_id sse_customer_key dynamodb_table use_lockfile
			dynamodb_endpoint iam_endpoint sts_endpoint sts_region endpoints.dynamodb endpoints.iam endpoints.sts
			endpoints.sso allowed_account_ids forbidden_account_ids ec2_metadata_service_endpoint
			ec2_metadata_service_endpoint_mode max_retries retry_mode skip_credentials_validation
			skip_requesting_account_id skip_metadata_api_check skip_region_validation skip_s3_checksum force_path_style
			use_path_style custom_ca_bundle insecure http_proxy https_proxy no_proxy use_fips_endpoint
			use_dualstack_endpoint state_tags lock_tags use_legacy_workflow`),
		env: map[string]string{
			"AWS_ENDPOINT_URL_S3": "endpoints.s3", "AWS_S3_ENDPOINT": "endpoints.s3", "AWS_ENDPOINT_URL": "endpoints.s3",
		},
	},
	"azurerm": {
		place: map[string]string{
			"storage_account_name": required, "container_name": required, "key": required,
			"environment": "public", "metadata_host": "",
		},
		// An account's name is unique in its cloud, so its subscription and group only find its key.
		harmless: strings.Fields(`access_key sas_token snapshot tenant_id subscription_id resource_group_name client_id
			client_id_file_path client_secret client_secret_file_path client_certificate client_certificate_path
			client_certificate_password use_msi msi_endpoint use_oidc oidc_token oidc_token_file_path oidc_request_url
			oidc_request_token use_cli use_aks_workload_identity use_azuread_auth ado_pipeline_service_connection_id
			ado_service_connection_id timeout_seconds customer_provided_key encryption_scope`),
		env: map[string]string{"ARM_ENVIRONMENT": "environment", "ARM_METADATA_HOST": "metadata_host"},
	},
	"gcs": {
		place: map[string]string{"bucket": required, "prefix": "", "storage_custom_endpoint": "", "universe_domain": ""},
		harmless: strings.Fields(`credentials access_token impersonate_service_account
			impersonate_service_account_delegates encryption_key kms_encryption_key`),
		env: map[string]string{
			"GOOGLE_BACKEND_STORAGE_CUSTOM_ENDPOINT": "storage_custom_endpoint",
			"GOOGLE_STORAGE_CUSTOM_ENDPOINT":         "storage_custom_endpoint",
		},
	},
	Kubernetes: {
		place: map[string]string{
			"secret_suffix": required, "namespace": "default", "in_cluster_config": "false",
			"host": "", "config_path": "", "config_paths": "", "config_context": "", "config_context_cluster": "",
		},
		// Both providers' CLIs find a state by its name. Terraform 1.6 and later go by its labels.
		harmless: strings.Fields(`username password token insecure client_certificate client_key cluster_ca_certificate
			config_context_auth_info proxy_url exec load_config_file labels`),
		env: map[string]string{
			"KUBE_NAMESPACE": "namespace", "KUBE_HOST": "host", "KUBE_CONFIG_PATH": "config_path", "KUBE_CTX": "config_context",
		},
	},
	"pg": {
		place:    map[string]string{"conn_str": required, "schema_name": "terraform_remote_state", "table_name": "states"},
		harmless: strings.Fields(`skip_schema_creation skip_table_creation skip_index_creation index_name`),
		env: map[string]string{
			"PG_CONN_STR": "conn_str", "PG_SCHEMA_NAME": "schema_name",
			"PG_TABLE_NAME": "table_name",
		},
	},
	"consul": {
		place:    map[string]string{"path": required, "address": "", "datacenter": ""},
		harmless: strings.Fields(`scheme access_token http_auth gzip lock ca_file cert_file key_file`),
		env:      map[string]string{"CONSUL_HTTP_ADDR": "address"},
	},
	"cos": {
		place: map[string]string{"bucket": required, "region": "", "prefix": "", "key": "terraform.tfstate", "endpoint": ""},
		harmless: strings.Fields(`secret_id secret_key security_token encrypt acl accelerate assume_role
			shared_credentials_dir profile cam_role_name`),
		env: map[string]string{"TENCENTCLOUD_ENDPOINT": "endpoint"},
	},
	"oss": {
		place: map[string]string{"bucket": required, "prefix": "env:", "key": "terraform.tfstate", "endpoint": ""},
		harmless: strings.Fields(`access_key secret_key security_token profile shared_credentials_file ecs_role_name
			sts_endpoint tablestore_endpoint tablestore_table tablestore_instance_name encrypt acl assume_role
			assume_role_role_arn assume_role_session_name assume_role_policy assume_role_session_expiration`),
		env: map[string]string{"ALICLOUD_OSS_ENDPOINT": "endpoint", "OSS_ENDPOINT": "endpoint"},
	},
	"oci": {
		place: map[string]string{
			"namespace": required, "bucket": required, "key": "terraform.tfstate",
			"workspace_key_prefix": "tf-state-env", "region": "",
		},
		harmless: strings.Fields(`auth config_file_profile tenancy_ocid user_ocid fingerprint private_key private_key_path
			private_key_password kms_key_id sse_customer_key sse_customer_key_sha256 sse_customer_algorithm`),
	},
	"http": {
		place: map[string]string{"address": required},
		harmless: strings.Fields(`update_method lock_address unlock_address lock_method unlock_method username password
			skip_cert_verification retry_max retry_wait_min retry_wait_max client_ca_certificate_pem
			client_certificate_pem client_private_key_pem`),
		env: map[string]string{"TF_HTTP_ADDRESS": "address"},
	},
	"remote": {
		place: map[string]string{
			"hostname": "app.terraform.io", "organization": required, "workspaces.name": "", "workspaces.prefix": "",
		},
		harmless: []string{"token"},
	},
	cloudBlock: {
		place:    map[string]string{"hostname": "app.terraform.io", "organization": required, "workspaces.name": ""},
		harmless: []string{"token"},
		env:      map[string]string{"TF_CLOUD_HOSTNAME": "hostname", "TF_CLOUD_ORGANIZATION": "organization"},
	},
	// These two keep nothing that another work directory could find.
	"local": {},
	"inmem": {harmless: []string{"lock_id"}},
}

// kindOf goes by all backends for a type that is not known, as when a Remote module has the block.
func kindOf(backendType string) kind {
	if k, known := kinds[backendType]; known {
		return k
	}
	all := kind{env: map[string]string{}}
	for _, k := range kinds {
		all.harmless = append(all.harmless, k.harmless...)
		for name, setting := range k.env {
			// The others may be meant for a provider.
			if strings.HasPrefix(name, "TF_") || strings.HasPrefix(name, "PG_") {
				all.env[name] = setting
			}
		}
	}
	return all
}

func (k kind) isHarmless(setting string) bool {
	outer, _, _ := strings.Cut(setting, ".")
	return slices.Contains(k.harmless, setting) || slices.Contains(k.harmless, outer)
}

var placeVariables = func() map[string]bool {
	all := map[string]bool{}
	for _, k := range kinds {
		for name := range k.env {
			all[name] = true
		}
	}
	return all
}()

// IsPlaceVariable reports whether some backend takes its place from an environment variable.
func IsPlaceVariable(name string) bool {
	return placeVariables[name] || slices.Contains(argumentVariables, name)
}
